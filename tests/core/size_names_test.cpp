#include "core/analysis/findings.h"
#include "core/analysis/shapes/extent.h"
#include "core/diagram/edge_text.h"
#include "core/pages/shape_notes.h"
#include "tests/support/models.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {
namespace {

using namespace piece;

struct ShownValue {
    std::string type;
    std::string note;
    std::string label;
};

ShownValue shownValue(const std::string& graph, const char* name, const InputSizes& sizes = {}) {
    const FindingsPtr findings = analyse(onnxModel(graph), sizes);
    const Graph& main = findings->model->graphs[0];
    const Value& value = valueNamed(main, name);
    return {typeText(findings->shapes->typeOf(value)), shapeNote(*findings->shapes, value),
            EdgeText(main, *findings->shapes).labelOf(value)};
}

TEST(SizeNames, APlaceholderGivesWayAndARealNameIsShownBesideOurs) {
    const std::string graph = input("x", "batch,seq") + node("Relu", "x", "y");
    const ShownValue madeUp = shownValue(graph + typed("output", "y", "unk__3,Reluy_dim_1"), "y");
    EXPECT_EQ(madeUp.type, "float32[batch,seq]");
    EXPECT_EQ(madeUp.note, "inferred");
    const ShownValue named = shownValue(graph + typed("output", "y", "batch,frames"), "y");
    EXPECT_EQ(named.type, "float32[batch,frames]");
    EXPECT_EQ(named.note, "as declared; inferred batch×seq");
}

TEST(SizeNames, AConflictShowsBothShapes) {
    const std::string graph = input("x", "2,3") + node("Transpose", "x", "y") + typed("output", "y", "2,3");
    EXPECT_EQ(shownValue(graph, "y").label, "2×3, inferred 3×2");
    EXPECT_EQ(shownValue(graph, "y", {.inputs = {{"x", {{5}, {3}}}}}).note, "inferred; declared 2×3");
}

TEST(SizeNames, ADeclaredShapeThatOneBranchContradictsIsNotInferred) {
    const std::string graph = input("x", "batch,2") + input("flag", "", 9) + weight("none", "0,2") +
                              node("If", "flag", "y",
                                   body("then_branch", node("Identity", "none", "a") + output("a")) +
                                       body("else_branch", node("Relu", "x", "b") + output("b"))) +
                              typed("output", "y", "batch,2");
    const ShownValue shown = shownValue(graph, "y", {.symbols = {{"batch", 4}}});
    EXPECT_EQ(shown.type, "float32[batch,2]");
    EXPECT_THAT(shown.note, testing::StartsWith("as declared"));
}

TEST(SizeNames, ASizeThatDependsOnDataCanBeSet) {
    const std::string graph = input("x", "8,4") + node("NonZero", "x", "places") + node("Transpose", "places", "rows") +
                              weight("w", "2,5") + node("MatMul", "rows,w", "y");
    EXPECT_EQ(shownValue(graph, "rows").type, "int64[nonzero_0_1,2]");
    const ModelPtr model = onnxModel(graph);
    const InputSizes sizes{.symbols = {{"nonzero_0_1", 7}}};
    checkSizes(*model, sizes);
    EXPECT_EQ(totalOf(analyse(model, sizes)->costs[0]).macs, 7 * 2 * 5);
    EXPECT_THROW(checkSizes(*model, {.symbols = {{"nonzero_1_1", 7}}}), Error);
}

TEST(SizeNames, LabelsBracketArithmeticAndKeepNamesApart) {
    const std::string graph = input("x", "batch,sequence_length") + node("Concat", "x,x", "y", number("axis", 1)) +
                              input("one", "encoder_sequence_length") + input("other", "encoded_sequence_length");
    EXPECT_EQ(shownValue(graph, "y").label, "batch×(2*seq_len)");
    EXPECT_EQ(shownValue(graph, "one").label, "encoder_sequence_length");
    EXPECT_EQ(shownValue(graph, "other").label, "encoded_sequence_length");
}

TEST(SizeNames, ASumThatStartsWithAMaximumIsBracketed) {
    const shapes::Extent larger = maximum(shapes::Extent::symbol("a"), shapes::Extent::symbol("b"));
    EXPECT_EQ(floorDivide(larger + 1, 3).dimension().symbol, "(max(b,a)+1)//3");
    EXPECT_EQ(floorDivide(larger, 3).dimension().symbol, "max(b,a)//3");
}

}  // namespace
}  // namespace netloupe::test
