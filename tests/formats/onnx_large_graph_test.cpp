#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/model/ordering.h"
#include "formats/onnx/onnx_wire.pb.h"
#include "formats/onnx/records.h"
#include "tests/support/models.h"

namespace netloupe::test {
namespace {

constexpr std::size_t chainLength = 40'000;
constexpr std::size_t longNode = 30'000;

/// One node is too large for a run, so that parsed records lie between those that stay in the file.
std::string longChainBytes() {
    onnx::wire::ModelRecord model;
    model.set_ir_version(9);
    onnx::wire::GraphRecord& graph = *model.mutable_graph();
    graph.add_input()->set_name("value 0");
    for (std::size_t index = 0; index < chainLength; ++index) {
        onnx::wire::NodeRecord& node = *graph.add_node();
        node.set_name(fmt::format("node {}", index));
        node.set_op_type("Relu");
        node.set_doc_string(index == longNode ? std::string(5000, 'x') : "");
        node.add_input(fmt::format("value {}", index));
        node.add_output(fmt::format("value {}", index + 1));
        onnx::wire::ValueInfo& info = *graph.add_value_info();
        info.set_name(node.output(0));
        info.mutable_type()->mutable_tensor_type()->mutable_shape()->add_dim()->set_dim_value(
            static_cast<std::int64_t>(index % 7));
    }
    return model.SerializeAsString();
}

TEST(OnnxLargeGraph, IsNeverParsedAllAtOnce) {
    onnx::wire::ModelRecord record;
    onnx::parseRecord(Probe(ByteRange::holding(longChainBytes())), record, onnx::Lists::Lazy, {});

    EXPECT_LT(record.graph().node_size(), chainLength / 2);
    EXPECT_LT(record.graph().value_info_size(), chainLength * 2 / 3);
}

TEST(OnnxLargeGraph, KeepsItsOrderAndSharesItsRecords) {
    const ModelPtr model = loaded(loadBytes(longChainBytes()));
    const Graph& graph = model->graphs[0];

    ASSERT_EQ(graph.nodes.size(), chainLength);
    for (std::size_t index = 0; index < chainLength; ++index) {
        const Node& node = graph.nodes[index];
        ASSERT_EQ(node.name, fmt::format("node {}", index));
        ASSERT_EQ(graph[node.inputs[0]].name, fmt::format("value {}", index));
        ASSERT_EQ(shapeText(graph[node.outputs[0]].type->shape.value()), std::to_string(index % 7));
    }
    EXPECT_TRUE(graph.isInOrder);
    EXPECT_EQ(graph.nodes[longNode].details->description.size(), 5000);
    EXPECT_EQ(&*graph.nodes.front().op, &*graph.nodes.back().op);
    EXPECT_EQ(&*graph.values[1].type, &*graph.values[1 + 7 * 5000].type);
}

TEST(OnnxLargeGraph, ConnectsNodesThatComeBeforeTheirProducers) {
    onnx::wire::ModelRecord record;
    ASSERT_TRUE(record.ParseFromString(longChainBytes()));
    record.mutable_graph()->mutable_node()->SwapElements(20'000, 35'000);

    const ModelPtr model = loaded(loadBytes(record.SerializeAsString()));

    const Graph& graph = model->graphs[0];
    EXPECT_THAT(model->warnings, testing::IsEmpty());
    EXPECT_FALSE(graph.isInOrder);
    const std::vector<NodeId> order = topologicalOrder(graph);
    ASSERT_EQ(order.size(), chainLength);
    for (std::size_t index = 0; index < chainLength; ++index) {
        ASSERT_EQ(graph[order[index]].name, fmt::format("node {}", index));
        ASSERT_EQ(graph[order[index]].inputs.size(), 1);
    }
}

/// Each node is followed by a weight and an output. Protobuf allows that, though its own writers sort the fields.
std::string mixedFieldsBytes() {
    std::string fields;
    for (std::size_t index = 0; index < chainLength; ++index) {
        onnx::wire::GraphRecord part;
        onnx::wire::NodeRecord& node = *part.add_node();
        node.set_op_type("Relu");
        node.add_input(fmt::format("weight {}", index));
        node.add_output(fmt::format("result {}", index));
        onnx::wire::TensorRecord& weight = *part.add_initializer();
        weight.set_name(node.input(0));
        weight.set_data_type(1);
        weight.add_float_data(1);
        part.add_output()->set_name(node.output(0));
        part.AppendToString(&fields);
    }
    onnx::wire::ModelRecord model;
    model.set_ir_version(9);
    model.mutable_unknown_fields()->AddLengthDelimited(onnx::wire::ModelRecord::kGraphFieldNumber, fields);
    return model.SerializeAsString();
}

TEST(OnnxLargeGraph, ReadsEachRecordOnceWhereFieldsAreMixed) {
    const std::string bytes = mixedFieldsBytes();
    onnx::wire::ModelRecord record;
    onnx::parseRecord(Probe(ByteRange::holding(bytes)), record, onnx::Lists::Lazy, {});
    EXPECT_LT(record.graph().node_size() + record.graph().initializer_size(), chainLength * 3 / 2);

    const ModelPtr model = loaded(loadBytes(bytes));

    const Graph& graph = model->graphs[0];
    EXPECT_THAT(model->warnings, testing::IsEmpty());
    ASSERT_EQ(graph.nodes.size(), chainLength);
    ASSERT_EQ(graph.outputs.size(), chainLength);
    ASSERT_EQ(graph.values.size(), 2 * chainLength);
    for (std::size_t index = 0; index < chainLength; ++index) {
        ASSERT_EQ(graph[graph.nodes[index].inputs[0]].tensor->name, fmt::format("weight {}", index));
        ASSERT_EQ(graph.nodes[index].outputs[0], graph.outputs[index]);
    }
}

TEST(OnnxLargeGraph, NamesTheOffsetOfAFaultInALateNode) {
    std::string bytes = longChainBytes();
    const std::size_t length = bytes.find("node 25000") - 1;
    bytes[length] = 100;

    const LoadResult result = loadBytes(bytes);

    ASSERT_FALSE(result.has_value());
    EXPECT_EQ(result.error().offset, length - 1);
}

}  // namespace

}  // namespace netloupe::test
