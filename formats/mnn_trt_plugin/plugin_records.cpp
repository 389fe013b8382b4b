#include "formats/mnn_trt_plugin/plugin_records.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "formats/flat/flat_attributes.h"
#include "formats/mnn/schema.h"
#include "formats/operators/describe_node.h"
#include "formats/operators/operator_table.h"
#include "resources/embedded.h"

namespace netloupe::mnn_trt_plugin {
namespace {

/// What stands before the two FlatBuffers of a record: an MNN operator, and then the plugin's own data.
struct RecordHeader {
    std::uint64_t operatorSize = 0;
    std::uint64_t pluginSize = 0;
    std::uint64_t tensorRtType = 0;

    std::uint64_t recordSize() const { return sizeof(RecordHeader) + operatorSize + pluginSize; }
    bool isPlausible() const {
        constexpr std::uint64_t smallest = 12;
        constexpr std::uint64_t largest = 1U << 30U;
        return operatorSize >= smallest && operatorSize < largest && pluginSize >= smallest && pluginSize < largest &&
               (operatorSize | pluginSize) % 4 == 0 && tensorRtType < 16;
    }
};

const FlatSchema& pluginSchema() {
    static const FlatSchema instance(embedded::formatFile("mnn_trt_plugin/mnn_trt_plugin.bfbs"));
    return instance;
}

void describePlugin(Node& node, std::string_view mode) {
    static const OperatorTable table(embedded::formatFile("mnn_trt_plugin/operators.tsv"));
    const OperatorInfo* ofMode = table.find(node.op->type, mode);
    describeNode(node, ofMode != nullptr ? ofMode : table.find(node.op->type));
}

Value outputOf(const FlatTable& shape, std::string name) {
    constexpr std::array kinds{"int", "uint", "float"};
    const std::int64_t kind = shape.integer("type");
    const std::string dtype = fmt::format("{}{}", kind >= 0 && kind < std::ssize(kinds) ? kinds[kind] : "unknown",
                                          8 * shape.integer("bytes"));
    return {.name = std::move(name),
            .type = ValueType{dataTypeNamed(dtype), shapeOf(shape.vector("dim").integers()), {}}};
}

/// Throws FormatError, with the graph unchanged, unless the bytes are a plugin's data.
void addPlugin(Graph& graph, const ByteRange& bytes, Node node, std::string_view mode = {}) {
    FlatBuffer buffer(bytes);
    const FlatTable plugin = buffer.root(pluginSchema().root());
    const FlatTable main = plugin.table("main");
    const std::string kind(plugin.memberName("main"));
    if (kind.empty() || (!main && plugin.vector("outputs").empty())) {
        throw FormatError(bytes.offset(), "there is no plugin record here");
    }
    if (node.op->type.empty()) {
        node.op.edit().type = main ? kind : "Plugin";
    }
    Attributes attributes = attributesOf(main);
    attributes.insert(attributes.begin(), {"plugin", {EnumName{kind}}});
    node.attributes.insert(node.attributes.begin(), attributes.begin(), attributes.end());
    std::vector<Value> outputs;
    for (const FlatTable& shape : plugin.vector("outputs").tables()) {
        outputs.push_back(
            outputOf(shape, fmt::format("{}:{}", node.name.empty() ? node.op->type : node.name, outputs.size())));
    }
    std::ranges::transform(outputs, std::back_inserter(node.outputs),
                           [&](Value& output) { return graph.add(std::move(output)); });
    describePlugin(node, mode);
    graph.add(std::move(node));
}

void addRecord(Graph& graph, const ByteRange& bytes, const RecordHeader& header) {
    FlatBuffer buffer(bytes.slice(sizeof(header), header.operatorSize));
    const FlatTable op = buffer.root(mnn::schema().type("Op"));
    Node node{.name = op.text("name"), .op = Operator{.type = std::string(op.memberName("type"))}};
    node.attributes.push_back({"tensorrt_data_type", {static_cast<std::int64_t>(header.tensorRtType)}});
    const FlatTable parameters = op.table("main");
    if (parameters) {
        node.attributes.push_back({"operator", {attributesOf(parameters)}});
    }
    node.details.edit().metadata.push_back({"byte offset", {bytes.offset()}});
    const bool hasModes = parameters.is("BinaryOp") || parameters.is("UnaryOp");
    addPlugin(graph, bytes.slice(sizeof(header) + header.operatorSize, header.pluginSize), std::move(node),
              hasModes ? parameters.memberName("opType") : "");
}

}  // namespace

/// TensorRT's engine format is not public, so every position is tried.
void findRecords(Graph& graph, const ByteRange& file, const Progress& progress) {
    constexpr std::uint64_t bytesBetweenReports = 1U << 20U;
    constexpr std::size_t mostFalseStarts = 10000;
    PagedBytes bytes(file);
    std::size_t falseStarts = 0;
    for (std::uint64_t at = 0; file.contains(at, sizeof(RecordHeader)) && falseStarts < mostFalseStarts; ++at) {
        if (at % bytesBetweenReports == 0) {
            progress.report(static_cast<double>(at) / static_cast<double>(file.size()));
        }
        const auto header = bytes.scalar<RecordHeader>(at, "a record");
        if (header.isPlausible() && file.contains(at, header.recordSize())) {
            try {
                addRecord(graph, file.slice(at, header.recordSize()), header);
                at += header.recordSize() - 1;
            } catch (const FormatError&) {
                ++falseStarts;
            }
        }
    }
}

void addBarePlugin(Graph& graph, const ByteRange& bytes) {
    addPlugin(graph, bytes, {});
}

}  // namespace netloupe::mnn_trt_plugin
