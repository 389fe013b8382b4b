#include "core/analysis/lookup.h"
#include "tests/support/models.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(OnnxGraph, WarningsOfWeightsPointToTheirValues) {
    const ModelPtr model = onnxModel(R"(
        input { name: "short" } input { name: "x" }
        initializer { name: "twice" data_type: 1 float_data: 1 }
        initializer { name: "twice" data_type: 1 float_data: 2 }
        initializer { name: "short" data_type: 1 dims: 3 raw_data: "1234" })");

    ASSERT_EQ(model->warnings.size(), 2);
    const auto subjectOf = [&](const Warning& warning) { return model->graphs[0][warning.place.value().value].name; };
    EXPECT_EQ(model->warnings[0].code, "missing-data");
    EXPECT_EQ(subjectOf(model->warnings[0]), "short");
    EXPECT_EQ(model->warnings[1].code, "duplicate-value");
    EXPECT_EQ(subjectOf(model->warnings[1]), "twice");
}

TEST(OnnxGraph, ReadsHeaderNodesPortsAndTypes) {
    const ModelPtr model =
        onnxModel(R"(
        input { name: "x" type { tensor_type { elem_type: 10 shape { dim { dim_param: "n" } dim {} dim { dim_value: 3 } } } } }
        input { name: "top" }
        initializer { name: "top" data_type: 1 float_data: 6 }
        node { op_type: "Clip" name: "/block.0/act/Clip" input: ["x", "", "top"] output: "y" }
        output { name: "y" })",
                  R"(producer_name: "tool" producer_version: "2.1" metadata_props { key: "k" value: "v" })");
    const Graph& graph = model->graphs[0];
    EXPECT_EQ(model->formatVersion, "IR 9");
    EXPECT_EQ(model->producer, "tool 2.1");
    EXPECT_EQ(model->metadata.at(0).name, "k");
    EXPECT_THAT(namesOf(graph, graph.inputs), ElementsAre("x"));
    EXPECT_THAT(namesOf(graph, graph.nodes[0].inputs), ElementsAre("x", "-", "top"));
    EXPECT_EQ(portLabel(graph.nodes[0].op->inputPorts, 2), "max");
    EXPECT_EQ(*graph.nodes[0].scope, "block.0/act");
    EXPECT_EQ(typeText(*valueNamed(graph, "x").type), "float16[n,?,3]");
    EXPECT_THAT(model->warnings, testing::IsEmpty());
}

TEST(OnnxGraph, ReadsEveryKindOfAttribute) {
    const ModelPtr model = onnxModel(R"(node { op_type: "Odd" domain: "mine"
        attribute { name: "f" type: FLOAT f: 0.1 }
        attribute { name: "zero" type: INT }
        attribute { name: "untyped" i: -9223372036854775808 }
        attribute { name: "strings" type: STRINGS strings: ["a", "b"] }
        attribute { name: "floats" type: FLOATS floats: [1.5, inf] }
        attribute { name: "tensors" type: TENSORS tensors { data_type: 7 dims: 1 int64_data: 4 } }
        attribute { name: "graphs" type: GRAPHS graphs { name: "g1" } graphs { name: "g2" } }
        attribute { name: "sparse" type: SPARSE_TENSOR sparse_tensor { dims: 9 values { data_type: 1 dims: 0 } } }
        attribute { name: "type" type: TYPE_PROTO tp { optional_type { elem_type { sequence_type { elem_type {
            map_type { key_type: 7 value_type { tensor_type { elem_type: 1 } } } } } } } } } })");
    for (const auto& [name, text] : {std::pair("f", "0.1"),
                                     {"zero", "0"},
                                     {"untyped", "-9223372036854775808"},
                                     {"strings", R"(["a", "b"])"},
                                     {"floats", "[1.5, inf]"},
                                     {"tensors", "[int64[1]]"},
                                     {"graphs", "[g1, g2]"},
                                     {"sparse", "float32[9]"},
                                     {"type", "optional<sequence<map<int64,float32>>>"}}) {
        EXPECT_EQ(attributeOf(*model, model->graphs[0].nodes[0], name), text);
    }
}

TEST(OnnxGraph, ThreadsOuterValuesThroughNestedBodies) {
    const ModelPtr model = onnxModel(R"(
        input { name: "x" }
        node { op_type: "Loop" attribute { name: "body" type: GRAPH g {
            node { op_type: "If" attribute { name: "then_branch" type: GRAPH g {
                node { op_type: "Neg" name: "deep" input: "x" output: "t" } } } } } } })");
    ASSERT_EQ(model->graphs.size(), 3);
    for (const Graph& graph : std::span(model->graphs).first(2)) {
        EXPECT_THAT(namesOf(graph, graph.nodes[0].details->implicitInputs), ElementsAre("x"));
    }
    EXPECT_EQ(valueNamed(model->graphs[2], "x").details->outer, Place::of(mainGraph, ValueId{0}));
    EXPECT_EQ(lookUpNode(*model, std::nullopt, "deep"), Place::of(GraphId{2}, NodeId{0}));
}

TEST(OnnxGraph, LinksCallsToTheRightOverloadAndReadsTrainingGraphs) {
    const ModelPtr model = onnxModel(R"(node { op_type: "F" domain: "mine" overload: "b" })", R"(
        training_info { algorithm { name: "step" } }
        functions { name: "F" domain: "mine" overload: "a" }
        functions { name: "F" domain: "mine" overload: "b" attribute: "slope"
            node { op_type: "LeakyRelu" attribute { name: "alpha" type: FLOAT ref_attr_name: "slope" } } })");
    ASSERT_EQ(model->graphs.size(), 4);
    EXPECT_EQ(model->graphs[1].name, "step");
    EXPECT_EQ(model->graphs[0].nodes[0].details->calls, GraphId{3});
    EXPECT_THAT(attributeOf(*model, model->graphs[3].nodes[0], "alpha"), HasSubstr("slope"));
    EXPECT_THAT([&] { lookUpGraph(*model, "F"); }, testing::ThrowsMessage<Error>(HasSubstr("@3")));
}

TEST(OnnxGraph, WarnsOfCyclesAndUndefinedValues) {
    const ModelPtr model = onnxModel(
        R"(node { op_type: "Add" input: ["b", "ghost"] output: "a" } node { op_type: "Neg" input: "a" output: "b" })");
    EXPECT_THAT(warningCodes(*model), ElementsAre("cycle", "undefined-value"));
}

TEST(OnnxGraph, ReadsTextAndJsonByTheirContent) {
    for (const char* text : {"\xEF\xBB\xBF# note\r\nir_version: 8\r\ngraph { node { op_type: \"Relu\" } }\r\n",
                             R"({"irVersion": "8", "graph": {"node": [{"opType": "Relu"}]}})",
                             R"({"ir_version": 8, "graph": {"node": [{"op_type": "Relu"}]}})"}) {
        EXPECT_EQ(loaded(loadBytes(text))->graphs[0].nodes.at(0).op->type, "Relu") << text;
    }
}

TEST(OnnxGraph, ShowsTheReadablePartOfATruncatedFile) {
    const std::string whole =
        onnxBytes(R"(node { op_type: "Relu" output: "a" } node { op_type: "Neg" name: "a rather long name" })");
    const ModelPtr model = loaded(loadBytes(whole.substr(0, whole.size() - 12)));
    EXPECT_EQ(model->graphs[0].nodes.size(), 1);
    EXPECT_THAT(warningCodes(*model), ElementsAre("truncated"));
}

TEST(OnnxGraph, SaysWhereAFileIsDamaged) {
    std::string bytes = onnxBytes(R"(node { op_type: "Relu" } node { op_type: "Neg" })");
    const std::size_t field = bytes.find("Neg") - 2;
    bytes[field] = '\x07';
    const LoadResult result = loadBytes(bytes);
    ASSERT_FALSE(result.has_value());
    EXPECT_EQ(result.error().offset, field);
}

}  // namespace
}  // namespace netloupe::test
