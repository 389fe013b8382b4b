#include <random>

#include "core/analysis/findings.h"
#include "core/analysis/shapes/extent.h"
#include "core/analysis/shapes/size_text.h"
#include "tests/support/models.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {
namespace {

using namespace piece;

std::string typeFound(const FindingsPtr& findings, const std::string& name, std::size_t graph = 0) {
    return typeText(findings->shapes->typeOf(valueNamed(findings->model->graphs.at(graph), name)));
}

TEST(Shapes, FollowAnExportersShapeArithmetic) {
    const std::string graph =
        input("x", "batch,sequence,12") + integers("first", "2", "0,1") + integers("heads", "2", "3,-1") +
        node("Shape", "x", "sizes") + node("Gather", "sizes,first", "leading") +
        node("Concat", "leading,heads", "target", number("axis", 0)) + node("Reshape", "x,target", "split") +
        node("Concat", "split,split", "twice", number("axis", 1)) + node("Flatten", "twice", "rows", number("axis", 2));
    const FindingsPtr symbolic = analyse(onnxModel(graph));
    EXPECT_EQ(typeFound(symbolic, "split"), "float32[batch,sequence,3,4]");
    EXPECT_EQ(typeFound(symbolic, "rows"), "float32[2*batch*sequence,12]");
    EXPECT_FALSE(symbolic->shapes->isInferred(valueNamed(symbolic->model->graphs[0], "x")));
    EXPECT_EQ(typeFound(analyse(onnxModel(graph), {.symbols = {{"batch", 2}, {"sequence", 5}}}), "rows"),
              "float32[20,12]");
}

TEST(Shapes, AnUnknownOperatorLosesOnlyWhatDependsOnIt) {
    const FindingsPtr findings = analyse(onnxModel(input("x", "2,3") + node("Odd", "x", "odd") +
                                                   node("Relu", "odd", "lost") + node("Transpose", "x", "kept")));
    EXPECT_FALSE(findings->shapes->typeOf(valueNamed(findings->model->graphs[0], "lost")).shape);
    EXPECT_EQ(typeFound(findings, "kept"), "float32[3,2]");
}

TEST(Shapes, AConflictWithTheFileWarnsOnTheNode) {
    const FindingsPtr findings = analyse(onnxModel(input("x", "2,3") + node("Relu", "x", "a") +
                                                   node("Transpose", "a", "y") + typed("output", "y", "2,3")));
    ASSERT_EQ(findings->warnings().size(), 1);
    EXPECT_EQ(findings->warnings()[0].code, "shape-conflict");
    EXPECT_EQ(findings->warnings()[0].place->node, NodeId{1});
    EXPECT_EQ(typeFound(findings, "y"), "float32[2,3]");
}

TEST(Shapes, AnotherInputSizeOutdatesStoredShapes) {
    const FindingsPtr findings =
        analyse(onnxModel(input("x", "2,3") + node("Relu", "x", "y") + typed("output", "y", "2,3")),
                {.inputs = {{"x", parseShape("7x3")}}});
    EXPECT_EQ(typeFound(findings, "y"), "float32[7,3]");
    EXPECT_THAT(findings->warnings(), testing::IsEmpty());
}

TEST(Shapes, BranchesAndLoopsKeepOnlyWhatAlwaysHolds) {
    const std::string grows = input("i", "", 7) + input("go", "", 9) + "input { name: 'so far' }" +
                              node("Concat", "so far,x", "longer", number("axis", 0)) + output("go") + output("longer");
    const FindingsPtr findings = analyse(
        onnxModel(input("x", "2,3") + input("flag", "", 9) + input("rounds", "", 7) +
                  node("If", "flag", "either",
                       body("then_branch", node("Relu", "x", "same") + output("same")) +
                           body("else_branch", node("Concat", "x,x", "wide", number("axis", 1)) + output("wide"))) +
                  node("Loop", "rounds,,x", "grown", body("body", grows))));
    EXPECT_EQ(typeFound(findings, "either"), "float32[2,if_0_1]");
    EXPECT_EQ(typeFound(findings, "wide", 2), "float32[2,6]");
    EXPECT_EQ(typeFound(findings, "grown"), "float32[loop_1_0,3]");
}

TEST(Shapes, FunctionsTakeTheirCallersAttributesAndMayRecurse) {
    const std::string functions =
        R"(functions { name: "Join" domain: "mine" input: "a" output: "b" attribute: "along" opset_import { version: 20 }
        node { op_type: "Concat" input: ["a", "a"] output: "b" attribute { name: "axis" type: INT ref_attr_name: "along" } } }
        functions { name: "Again" domain: "mine" input: "a" output: "c"
        node { op_type: "Again" domain: "mine" input: "a" output: "b" } node { op_type: "Again" domain: "mine" input: "b" output: "c" } })";
    const FindingsPtr findings =
        analyse(onnxModel(input("x", "2,3") + node("Join", "x", "tall", "domain: 'mine'" + number("along", 0)) +
                              node("Join", "x", "wide", "domain: 'mine'" + number("along", 1)) +
                              node("Again", "x", "never", "domain: 'mine'"),
                          functions));
    EXPECT_EQ(typeFound(findings, "tall"), "float32[4,3]");
    EXPECT_EQ(typeFound(findings, "wide"), "float32[2,6]");
    EXPECT_FALSE(findings->shapes->typeOf(valueNamed(findings->model->graphs[0], "never")).shape);
}

TEST(Shapes, EarlyExportsScaleOnlyTheSpatialAxes) {
    const std::string scales = "attribute { name: 'scales' type: FLOATS floats: [2, 3] }";
    const FindingsPtr findings = analyse(onnxModel(input("x", "1,3,4,5") + node("Upsample", "x", "y", scales)));
    EXPECT_EQ(typeFound(findings, "y"), "float32[1,3,8,15]");
}

TEST(Shapes, SymbolicSizesNeverContradictNumericOnes) {
    std::mt19937 chance(7);
    const auto upTo = [&](int most) { return std::to_string(1 + chance() % most); };
    int decided = 0;
    for (int round = 0; round < 200; ++round) {
        const std::string graph =
            input("x", "1,1,n") + integers("start", "1", "-" + upTo(9)) + integers("end", "1", upTo(60)) +
            integers("axis", "1", "2") + integers("step", "1", upTo(3)) +
            node("MaxPool", "x", "pooled",
                 numbers("kernel_shape", upTo(4)) + numbers("strides", upTo(3)) + number("ceil_mode", round % 2)) +
            node("Slice", "pooled,start,end,axis,step", "cut") + node("Shape", "cut", "sizes") +
            node("Sub", "sizes,sizes", "none") + node("ConstantOfShape", "none", "y");
        const ModelPtr model = onnxModel(graph);
        const ShapesPtr symbolic = inferShapes(*model);
        const ShapesPtr numeric = inferShapes(*model, {.symbols = {{"n", 4 + chance() % 90}}});
        for (const Value& value : model->graphs[0].values) {
            const Shape claimed = symbolic->typeOf(value).shape.value();
            if (!claimed.empty() && claimed.back().isNumber()) {
                ++decided;
                EXPECT_EQ(claimed.back().size, numeric->typeOf(value).shape.value().back().size) << graph;
            }
        }
    }
    EXPECT_GT(decided, 1000);
}

TEST(Shapes, OverflowIsUnknown) {
    const shapes::Extent huge = INT64_MAX;
    EXPECT_FALSE((huge + 1).isKnown());
    EXPECT_FALSE((huge * huge).isKnown());
    EXPECT_FALSE(floorDivide(huge, 0).isKnown());
}

TEST(Shapes, EveryValueOfTheFrameworksFixturesGetsAFullShape) {
    for (const char* name : {"mnn/layers.mnn", "mnn/int4.mnn", "mslite/float.ms", "megengine/classifier_v2.mge"}) {
        const FindingsPtr findings = analyse(loaded(loadModel(fixturePath(name))));
        const Cost total = totalOf(findings->costs[0]);
        EXPECT_EQ(total.withoutActivations + total.withoutMacs, 0) << name;
        EXPECT_GT(total.macs, 0) << name;
        EXPECT_THAT(findings->warnings(), testing::IsEmpty()) << name;
    }
}

}  // namespace
}  // namespace netloupe::test
