
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/analysis/diff/comparison.h"
#include "tests/support/quantised_text.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Comparison compared(const std::string& first, const std::string& second) {
    const std::string ends = piece::input("x", "2,2") + piece::output("y");
    return compareModels(contribModel(ends + first), contribModel(ends + second));
}

std::string detailsOf(const Comparison& comparison) {
    std::string text;
    for (const Change& change : comparison.changes) {
        text += fmt::format("{};", fmt::join(change.details, ";"));
    }
    return text;
}

const std::string floatWeight = piece::reals("w", "2,2", "1,20,3,40");
const std::string codedWeight = piece::codes("q", "2,2", "1,2,3,4") + piece::reals("s", "2", "1,10");

void expectEqualRealValues(const Comparison& comparison) {
    ASSERT_EQ(comparison.weights.size(), 1);
    EXPECT_EQ(comparison.weights[0].largest, 0);
    EXPECT_THAT(comparison.weights[0].storageText(), HasSubstr("quantised"));
}

TEST(ComparingWeights, TakesRealNumbersFromBehindAnyOperator) {
    using namespace piece;
    const std::string product = floatWeight + node("MatMul", "x,w", "y");
    expectEqualRealValues(
        compared(product, codedWeight + node("DequantizeLinear", "q,s", "d") + node("MatMul", "x,d", "y")));
    expectEqualRealValues(compared(product, codedWeight + contrib("DynamicQuantizeMatMul", "x,q,s", "y")));
    expectEqualRealValues(
        compared(product, codedWeight + node("QLinearMatMul", "x,xs,xz,q,s,z,ys,yz", "y") + codes("z", "", "0")));
    expectEqualRealValues(compared(floatWeight + node("Gather", "w,x", "r") + node("Neg", "r", "y"),
                                   codedWeight + node("Gather", "q,x", "r") +
                                       node("DequantizeLinear", "r,s", "d", number("axis", -1)) +
                                       node("Neg", "d", "y")));
    expectEqualRealValues(compared(floatWeight + node("Transpose", "w", "t") + node("MatMul", "x,t", "y"),
                                   codedWeight + node("Transpose", "q", "t") +
                                       node("DequantizeLinear", "t,s", "d", number("axis", 0)) +
                                       node("MatMul", "x,d", "y")));
    expectEqualRealValues(compared(
        product, codes("q", "2,1,1", "0xB9,0xCA", 2) + reals("s", "2", "1,10") +
                     contrib("MatMulNBits", "x,q,s", "y", number("K", 2) + number("N", 2) + number("block_size", 2))));
}

TEST(ComparingWeights, UsesOneOrderOfAxes) {
    using namespace piece;
    const std::string transposing = node("Gemm", "x,w", "y", number("transB", 1));
    const std::string plain = floatWeight + node("Gemm", "x,w", "y");
    EXPECT_THAT(compared(plain, reals("w", "2,2", "1,3,20,40") + transposing).weights, IsEmpty());
    EXPECT_EQ(compared(plain, floatWeight + transposing).weights.at(0).largest, 17);

    const WeightChange reshaped =
        compared(weight("w", "2,3") + node("Add", "x,w", "y"), weight("w", "3,2") + node("Add", "x,w", "y"))
            .weights.at(0);
    EXPECT_EQ(reshaped.problem, "the shapes differ");
    EXPECT_FALSE(reshaped.cosine);
}

TEST(ComparingWeights, NeverSetsFloatsAgainstCodes) {
    using namespace piece;
    for (const std::string& use : {node("MatMulInteger", "x,w", "y"), node("MatMul", "x,w", "y")}) {
        const Comparison comparison =
            compared(floatWeight + node("MatMul", "x,w", "y"), codes("w", "2,2", "1,2,3,4") + use);
        EXPECT_TRUE(comparison.weights.at(0).isUncompared);
        EXPECT_FALSE(comparison.weights[0].cosine);
    }
}

TEST(ComparingWeights, FindsChangesThatScalesOrRoundingHide) {
    using namespace piece;
    const std::string unscaled = node("MatMulInteger", "x,w", "y");
    EXPECT_EQ(compared(codes("w", "1,1", "1") + unscaled, codes("w", "1,1", "1") + unscaled).summary(),
              "no differences");
    EXPECT_TRUE(compared(codes("w", "1,1", "1") + unscaled, codes("w", "1,1", "2") + unscaled).differs());

    const std::string rounding = reals("s", "", "1") + node("QuantizeLinear", "w,s", "q") +
                                 node("DequantizeLinear", "q,s", "d") + node("MatMul", "x,d", "y");
    EXPECT_EQ(compared(reals("w", "1,1", "1") + rounding, reals("w", "1,1", "1.25") + rounding).weights.at(0).largest,
              0.25);
}

TEST(ComparingWeights, NotesAChangeWhereTheTensorEnters) {
    using namespace piece;
    const std::string uses = reals("s", "", "2") + node("DequantizeLinear", "w,s", "d") + node("MatMul", "x,d", "p") +
                             node("MatMul", "p,d", "y");
    const Comparison comparison = compared(codes("w", "1,1", "1") + uses, codes("w", "1,1", "4") + uses);
    ASSERT_EQ(comparison.changes.size(), 1);
    EXPECT_EQ(comparison.changes[0].place().node, NodeId{0});
    EXPECT_THAT(comparison.changes[0].details, ElementsAre("x: values differ by up to 6"));
    EXPECT_EQ(comparison.weights.size(), 1);
}

TEST(ComparingWeights, NamesNewNanAndInfinities) {
    const Comparison comparison =
        compared(piece::reals("w", "5", "1,2,3,nan,inf"), piece::reals("w", "5", "1,nan,-inf,nan,5"));
    EXPECT_EQ(detailsOf(comparison), "tensor: 1 new NaN, 1 new infinity, 1 no longer NaN or infinite;");
    EXPECT_FALSE(comparison.weights.at(0).cosine);
    EXPECT_THAT(comparison.summary(), HasSubstr("new NaN or infinity in 1 weight"));
}

TEST(ComparingWeights, GoesThroughTheFieldsOfRecords) {
    std::string bytes = contentOf(fixturePath("numpy/records.npy"));
    const ModelPtr original = loaded(loadBytes(bytes));
    EXPECT_EQ(compareModels(original, loaded(loadBytes(bytes))).summary(), "no differences");
    bytes.back() ^= 1;
    EXPECT_TRUE(compareModels(original, loaded(loadBytes(bytes))).differs());
}

TEST(ComparingWeights, IsIncompleteIfAFileChangesDuringTheRun) {
    const TemporaryFolder folder;
    const std::string values(40'000, '\1');
    const std::string tensor = "name: 'w' data_type: 1 dims: 10000 raw_data: '" + values + "'";
    for (const std::string& graph :
         {"initializer {" + tensor + "}",
          piece::node("Custom", "", "y,z", "attribute { name: 'table' type: TENSORS tensors {" + tensor + "} }")}) {
        const ModelPtr first = loaded(loadModel(folder.write("a.onnx", onnxBytes(graph))));
        const ModelPtr second = loaded(loadModel(folder.write("b.onnx", onnxBytes(graph))));
        EXPECT_TRUE(compareModels(first, second).isComplete());
        folder.write("b.onnx", "");
        const Comparison comparison = compareModels(first, second);
        EXPECT_FALSE(comparison.isComplete());
        EXPECT_FALSE(comparison.differs());
        EXPECT_THAT(comparison.summary(), Not(HasSubstr("no differences")));
    }
}

ModelPtr inOperatorSet(int version, const std::string& graph) {
    return loaded(loadBytes(fmt::format("ir_version: 8 opset_import {{ version: {} }} graph {{ {} {} }}", version,
                                        piece::input("x", "2,2,2"), graph)));
}

TEST(ComparingAttributes, KnowsTheDefaultsOfEachVersion) {
    using namespace piece;
    for (const char* type : {"Softmax", "LogSoftmax", "Hardmax"}) {
        const ModelPtr older = inOperatorSet(11, node(type, "x", "y"));
        EXPECT_EQ(detailsOf(compareModels(older, inOperatorSet(13, node(type, "x", "y")))),
                  "axis: 1 by default → -1 by default;");
        EXPECT_FALSE(compareModels(older, inOperatorSet(13, node(type, "x", "y", number("axis", 1)))).differs());
        EXPECT_TRUE(compareModels(inOperatorSet(11, node(type, "x", "y", number("axis", 1))),
                                  inOperatorSet(13, node(type, "x", "y", number("axis", -1))))
                        .differs());
    }
    EXPECT_FALSE(
        compareModels(inOperatorSet(13, node("Reshape", "x,x", "y")), inOperatorSet(14, node("Reshape", "x,x", "y")))
            .differs());
}

TEST(ComparingAttributes, KnowsWhatAVersionDoesWithoutAnAttribute) {
    using namespace piece;
    const auto between = [](int older, int newer, const std::string& graph) {
        return detailsOf(compareModels(inOperatorSet(older, graph), inOperatorSet(newer, graph)));
    };
    EXPECT_EQ(between(17, 20, node("DFT", "x", "y")), "axis: 1 by default → -2 by default;");
    EXPECT_THAT(between(10, 16, node("RoiAlign", "x,x,x", "y")), HasSubstr("output_half_pixel"));
    EXPECT_THAT(between(11, 13, node("Softmax", "x", "y", number("axis", 1))), HasSubstr("axis alone"));
    EXPECT_EQ(between(11, 13, node("Softmax", "x", "y", number("axis", 2))), "");
}

TEST(ComparingAttributes, KnowsTheDefaultsOfFunctions) {
    const auto calling = [](int axis) {
        return onnxModel(piece::node("F", "x", "y", "domain: 'my'"),
                         fmt::format("functions {{ name: 'F' domain: 'my' input: 'a' output: 'a' attribute_proto {{ "
                                     "name: 'axis' type: INT i: {} }} }}",
                                     axis));
    };
    EXPECT_FALSE(compareModels(calling(1), calling(1)).differs());
    EXPECT_EQ(detailsOf(compareModels(calling(1), calling(2))), "axis: 1 by default → 2 by default;");
}

TEST(ComparingAttributes, NeverShowsTheSameOnBothSides) {
    using namespace piece;
    const auto between = [](const std::string& one, const std::string& other) {
        return detailsOf(compared(node("Custom", "x", "y", one), node("Custom", "x", "y", other)));
    };
    const auto text = [](char middle) {
        return fmt::format("attribute {{ name: 'a' type: STRING s: '{0}{1}{0}' }}", std::string(100, '-'), middle);
    };
    const auto tensor = [](int last) {
        return fmt::format(
            "attribute {{ name: 'a' type: TENSORS tensors {{ data_type: 6 dims: 18 int32_data: "
            "[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,{}] }} }}",
            last);
    };
    EXPECT_EQ(between(numbers("a", "0,0,0,0,0,0,0,0,0,1"), numbers("a", "0,0,0,0,0,0,0,0,0,2")), "a[9]: 1 → 2;");
    EXPECT_EQ(between(numbers("a", "0,0,0,0,0,0,0,0,0"), numbers("a", "0,0,0,0,0,0,0,0,0,0")),
              "a: 9 items → 10 items;");
    EXPECT_THAT(between(text('L'), text('R')), testing::ContainsRegex("-L-.* → .*-R-"));
    EXPECT_EQ(between(tensor(1), tensor(3)), "a[0]: values differ by up to 2;");
    EXPECT_THAT(between(number("a", 1), "attribute { name: 'a' type: FLOAT f: 1 }"), HasSubstr("stored differently"));
    EXPECT_EQ(between("", "domain: 'my'"), "domain: none → my;");

    const std::string last = node("Neg", "h", "y");
    const std::string inserted =
        "node { op_type: 'Exp' name: 'to_h' input: 'x' output: 'g' }  node { op_type: 'Abs' input: 'g' output: 'h' }";
    EXPECT_THAT(detailsOf(compared(node("Exp", "x", "h") + last, inserted + last)), HasSubstr("h has another source"));
}

}  // namespace
}  // namespace netloupe::test
