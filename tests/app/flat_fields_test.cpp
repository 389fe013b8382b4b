#include <fmt/ranges.h>

#include "tests/app/command_runner.h"
#include "tests/app/field_walk.h"
#include "tests/support/flat_files.h"

namespace netloupe::test {
namespace {

/// `exempt` lists the fields that mean nothing alone: they wire the graph, say where or how a tensor is stored, or need
/// another field to be set.
void expectAllShown(const FlatFile& file, std::string_view exempt) {
    std::set<std::string> expected;
    for (const std::string_view field : split(exempt, ' ')) {
        expected.emplace(field);
    }
    EXPECT_EQ(fmt::format("{}", fmt::join(hiddenFieldsOf(file), " ")), fmt::format("{}", fmt::join(expected, " ")));
}

std::string withSize(const std::string& buffer) {
    return littleEndian(static_cast<std::uint32_t>(buffer.size())) + buffer;
}

TEST(StoredFields, OfMnnShowInTheJson) {
    expectAllShown({"mnn/mnn", "mnn", R"({"tensorName": ["x", "y"], "extraTensorDescribe": [{"index": 1}],
        "oplists": [{"type": "AbsVal", "inputIndexes": [0], "outputIndexes": [1]}]})"},
                   "Convolution2D.external Convolution3D.external GroupNorm.external LayerNorm.external Scale.external "
                   "Net.outputName Net.tensorName SubGraphProto.inputs SubGraphProto.outputs SubGraphProto.tensors "
                   "TensorDescribe.index");
}

TEST(StoredFields, OfMnnsPluginsShowInTheJson) {
    expectAllShown({"mnn_trt_plugin/mnn_trt_plugin", "mnn-trt-plugin",
                    R"({"main_type": "BroadCastInfo", "main": {}, "outputs": [{"dim": [2]}]})"},
                   "");
}

TEST(StoredFields, OfMindSporeLiteShowInTheJson) {
    expectAllShown({"mslite/mslite", "mslite", R"({"inputIndex": [0], "outputIndex": [1],
        "allTensors": [{"dataType": 43}, {"dataType": 43, "dims": [2]}],
        "nodes": [{"primitive": {"value_type": "Abs", "value": {}}, "inputIndex": [0], "outputIndex": [1]}]})"},
                   "SubGraph.inputIndices SubGraph.nodeIndices SubGraph.outputIndices SubGraph.tensorIndices");
}

TEST(StoredFields, OfTensorFlowLiteShowInTheJson) {
    expectAllShown(
        {"tflite/tflite", "tflite", R"({"operator_codes": [{"builtin_code": "CUSTOM"}], "buffers": [{}],
        "subgraphs": [{"tensors": [{}, {"shape": [2, 2], "quantization": {"scale": [1, 2]}}], "inputs": [0], "outputs": [1],
                       "operators": [{"inputs": [0], "outputs": [1]}]}]})"},
        "Buffer.offset Buffer.size DimensionMetadata.dense_size DimensionMetadata.format ExternalBuffer.group "
        "ExternalBuffer.id ExternalBuffer.length ExternalBuffer.offset ExternalBuffer.packing ExternalBufferGroup.name "
        "Int32Vector.values Operator.large_custom_options_offset Operator.large_custom_options_size "
        "Operator.opcode_index OperatorCode.deprecated_builtin_code SparsityParameters.block_map "
        "SparsityParameters.traversal_order Tensor.external_buffer Tensor.has_rank Uint16Vector.values "
        "Uint8Vector.values");
}

TEST(StoredFields, OfMegEnginesFirstVersionShowInTheJson) {
    const auto asDump = [](const std::string& buffer) {
        return "MGBC" + std::string(12, '\0') + littleEndian(std::uint64_t{0}) + withSize(buffer);
    };
    expectAllShown(
        {"megengine/megengine_v1", "megengine", R"({"oprs": [{"type_id": 1, "output_name": ["y"]}]})", asDump},
        "Tensor.data_size Tensor.offset");
}

TEST(StoredFields, OfMegEnginesSecondVersionShowInTheJson) {
    expectAllShown({"megengine/megengine_v2", "megengine", R"({"middle_tensors": [{"name": "y"}],
        "oprs": [{"type": "Other", "outputs": [0]}], "output_vars_idx": [{}]})",
                    withSize},
                   "Operator.inputs Operator.outputs Operator.type_id OutputVar.compact_id");
}

TEST(StoredFields, OfMegEnginesPacksShowInTheJson) {
    const std::string dump = withSize(flatBytes("megengine/megengine_v2", "{}"));
    const auto asPack = [](const std::string& buffer) { return "packed_model" + buffer; };
    expectAllShown({"megengine/megengine_pack", "megengine",
                    R"({"models": [{"data": {"data": [)" + byteList(dump) + "]}}]}", asPack},
                   "ModelData.data ModelHeader.model_decryption_method");
}

TEST(StoredFields, OfOrtShowInTheJson) {
    expectAllShown({"ort/ort", "ort", R"({"model": {"graph": {"inputs": ["x"], "outputs": ["y"],
        "initializers": [{"name": "w", "data_type": 1, "dims": [1], "raw_data": [0, 0, 0, 0]}],
        "node_args": [{"name": "x", "type": {"value_type": "tensor_type", "value": {"elem_type": 1}}}],
        "nodes": [{"op_type": "F", "inputs": ["x", "w"], "outputs": ["y"], "attributes": [{"name": "a", "type": 2}]}]}}})"},
                   "Attribute.f Attribute.floats Attribute.ints Attribute.s Attribute.strings DimensionValue.dim_param "
                   "DimensionValue.dim_value Graph.max_node_index Node.implicit_inputs Node.index "
                   "Node.input_arg_counts Tensor.string_data");
}

}  // namespace
}  // namespace netloupe::test
