#include "core/analysis/findings.h"
#include "tests/support/models.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {
namespace {

using namespace piece;

/// The types of y and z, and the MACs. The expected ones are what ONNX Runtime gives.
std::string outcomeOf(const std::string& graph) {
    const FindingsPtr findings = analyse(onnxModel(graph));
    std::string text;
    for (const Value& value : findings->model->graphs[0].values) {
        if (value.name == "y" || value.name == "z") {
            text += typeText(findings->shapes->typeOf(value)) + ' ';
        }
    }
    const Cost total = totalOf(findings->costs[0]);
    return text + (total.withoutMacs > 0 ? "?" : std::to_string(total.macs));
}

const std::string ownDomain = "domain: 'com.microsoft' ";
const std::string scaleAndZero = input("s", "") + input("zero", "", 2);

TEST(OnnxRules, QuantisedOperatorsKeepTheirScalesOutOfShapes) {
    const std::string codes = scaleAndZero + input("a", "2,1", 2) + input("b", "2,5", 2);
    EXPECT_EQ(outcomeOf(codes + node("QLinearAdd", "a,s,zero,b,s,zero,s,zero", "y", ownDomain)), "uint8[2,5] 0");
    EXPECT_EQ(outcomeOf(codes + node("QLinearConcat", "s,zero,a,s,zero,b,s,zero", "y", ownDomain + number("axis", 1))),
              "uint8[2,6] 0");
    EXPECT_EQ(outcomeOf(scaleAndZero + input("x", "1,5,5,2", 2) + input("w", "4,2,3,3", 2) +
                        node("QLinearConv", "x,s,zero,w,s,zero,s,zero", "y", ownDomain + number("channels_last", 1))),
              "uint8[1,3,3,4] 648");
    EXPECT_EQ(outcomeOf(input("table", "9,16", 2) + input("ids", "1,8", 7) + input("s", "9,1") +
                        node("GatherBlockQuantized", "table,ids,s", "y", ownDomain)),
              "float32[1,8,32] 0");
}

TEST(OnnxRules, FusedAttentionHasItsShapesAndWork) {
    const std::string heads = ownDomain + number("num_heads", 4);
    EXPECT_EQ(outcomeOf(input("x", "1,8,64") + node("MultiHeadAttention", "x,x,x", "y,z", heads)),
              "float32[1,8,64] float32[1,4,8,16] 8192");
    EXPECT_EQ(outcomeOf(input("x", "1,8,64") + input("w", "64,192") + node("Attention", "x,w", "y", heads)),
              "float32[1,8,64] 106496");
    EXPECT_EQ(outcomeOf(input("q", "1,1,128") + input("past", "1,2,20,16") + integers("total", "", "8") +
                        node("GroupQueryAttention", "q,,,past,past,,total", "y,z", heads + number("kv_num_heads", 2))),
              "float32[1,1,64] float32[1,2,20,16] 1024");
}

TEST(OnnxRules, BlockedChannelsAreKnownOnlyIfEveryProcessorAgrees) {
    const std::string blocked = "domain: 'com.microsoft.nchwc' ";
    const std::string layers =
        input("w", "16,16,1,1") + node("ReorderInput", "x", "y", blocked) + node("Conv", "y,w", "c", blocked) +
        node("ReorderOutput", "c", "z", blocked + number("channels", 10) + number("channels_last", 1));
    EXPECT_EQ(outcomeOf(input("x", "1,16,2,3") + layers), "float32[1,16,2,3] float32[1,2,3,10] 1536");
    EXPECT_THAT(outcomeOf(input("x", "1,12,2,3") + layers), testing::StartsWith("float32[1,reorderinput_0_1,2,3]"));
}

TEST(OnnxRules, ASignalMayLackItsLastAxis) {
    EXPECT_EQ(outcomeOf(input("x", "1,100") + integers("step", "", "5") + input("window", "20") +
                        node("STFT", "x,step,window", "y")),
              "float32[1,17,11,2] 0");
}

TEST(OnnxRules, WhereTheStandardAndTheRuntimeDisagreeNothingIsClaimed) {
    EXPECT_EQ(outcomeOf(input("x", "2,3") + integers("one", "", "1") +
                        node("SplitToSequence", "x,one", "parts", number("keepdims", 0)) +
                        node("SequenceAt", "parts,one", "y")),
              "float32 0");
    const std::string same = "attribute { name: 'auto_pad' type: STRING s: 'SAME_UPPER' }";
    EXPECT_EQ(outcomeOf(input("x", "1,2,10") +
                        node("MaxPool", "x", "y", same + numbers("kernel_shape", "3") + numbers("dilations", "2"))),
              "float32[1,2,maxpool_0_2] 0");
}

TEST(OnnxRules, AValidPoolRoundsAsTheRuntimeDoes) {
    const auto pooled = [](const char* sizes, int roundsUp) {
        return outcomeOf(input("x", sizes) + node("MaxPool", "x", "y", R"(
            attribute { name: "auto_pad" type: STRING s: "VALID" } attribute { name: "kernel_shape" type: INTS ints: 5 }
            attribute { name: "strides" type: INTS ints: 3 })" + number("ceil_mode", roundsUp)));
    };
    EXPECT_EQ(pooled("1,1,6", 1), "float32[1,1,2] 0");
    EXPECT_EQ(pooled("1,1,6", 0), "float32[1,1,1] 0");
    EXPECT_THAT(pooled("1,1,4", 0), testing::Not(testing::HasSubstr(",0]")));
}

TEST(OnnxRules, AnEmptyPartOfAConcatenationMayHaveOtherSizes) {
    EXPECT_EQ(outcomeOf(input("a", "0,n") + input("b", "3,4") + node("Concat", "a,b", "y", number("axis", 0))),
              "float32[3,4] 0");
    EXPECT_EQ(outcomeOf(input("a", "n,0") + input("b", "4,3") + node("Concat", "a,b", "y", number("axis", 1))),
              "float32[4,3] 0");
}

TEST(OnnxRules, AnEarlyDropoutsMaskHasNoCertainDtype) {
    const ModelPtr model = loaded(loadBytes("ir_version: 3 opset_import { version: 7 } graph {" + input("x", "2") +
                                            node("Dropout", "x", "y,mask") + "}"));
    // The runtime makes it float32 or bool.
    const ValueType mask = analyse(model)->shapes->typeOf(valueNamed(model->graphs[0], "mask"));
    EXPECT_EQ(mask.dtype.name(), "");
    EXPECT_EQ(shapeText(mask.shape.value()), "2");
}

TEST(OnnxRules, AFileThatHasLostItsOperatorSetsGetsTheNewestRules) {
    const ModelPtr model = loaded(
        loadBytes("ir_version: 8 graph {" + weight("one", "") + input("x", "2,3") + node("Sub", "one,x", "y") + "}"));
    EXPECT_EQ(typeText(analyse(model)->shapes->typeOf(valueNamed(model->graphs[0], "y"))), "float32[2,3]");
}

}  // namespace
}  // namespace netloupe::test
