#include "formats/ncnn/graph_reader.h"

#include <array>
#include <map>

#include "core/text/plain_text.h"
#include "formats/building/graph_draft.h"
#include "formats/building/graph_ends.h"
#include "formats/building/scope_path.h"
#include "formats/ncnn/layer_weights.h"
#include "formats/operators/describe_node.h"
#include "resources/embedded.h"

namespace netloupe::ncnn {
namespace {

const OperatorTable& operators() {
    static const OperatorTable table(embedded::formatFile("ncnn/operators.tsv"),
                                     embedded::formatFile("ncnn/operators.rules"));
    return table;
}

/// What an operator that does many things does here, by its number.
std::string modeOf(const Node& node) {
    static const std::map<std::string, std::pair<const char*, std::string_view>> modes{
        {"BinaryOp", {"op_type", "Add Sub Mul Div Max Min Pow RSub RDiv RPow Atan2 RAtan2"}},
        {"UnaryOp",
         {"op_type",
          "Abs Neg Floor Ceil Square Sqrt Rsqrt Exp Log Sin Cos Tan Asin Acos Atan Reciprocal Tanh Log10 Round Trunc"}},
        {"Eltwise", {"op_type", "Mul Add Max"}},
        {"Reduction", {"operation", "Sum AbsSum SumSquare Mean Max Min Product L1 L2 LogSum LogSumExp"}},
        {"Pooling", {"pooling_type", "MaxPool AveragePool"}}};
    const auto found = modes.find(node.op->type.starts_with("Pooling") ? "Pooling" : node.op->type);
    if (found == modes.end()) {
        return {};
    }
    const std::vector<std::string_view> names = split(found->second.second, ' ');
    const auto number = static_cast<std::size_t>(integerAttribute(node.attributes, found->second.first, 0));
    return number < names.size() ? std::string(names[number]) : "";
}

/// Outermost first, without those that have the number for "absent".
std::vector<std::int64_t> statedSizes(const Node& node, std::int64_t absent) {
    std::vector<std::int64_t> sizes;
    for (const char* axis : {"c", "d", "h", "w"}) {
        if (const std::int64_t size = integerAttribute(node.attributes, axis, absent); size != absent) {
            sizes.push_back(size);
        }
    }
    return sizes;
}

/// Spells out what special numbers stand for.
void addDerivedSettings(Node& node) {
    constexpr std::int64_t special = -233;
    constexpr std::array activations{"", "Relu", "LeakyRelu", "Clip", "Sigmoid", "Mish", "HardSwish"};
    const auto activation = static_cast<std::size_t>(integerAttribute(node.attributes, "activation_type", 0));
    node.op.edit().fusedActivation = activation < activations.size() ? activations.at(activation) : "unknown";
    if (integerAttribute(node.attributes, "pad_left", 0) <= special ||
        integerAttribute(node.attributes, "pad_mode", 0) > 1) {
        node.attributes.push_back({"padding", {EnumName{"SAME"}}, true});
    }
    if (node.op->type == "Reshape") {
        node.attributes.push_back({"shape", {statedSizes(node, special)}, true});
    }
}

}  // namespace

void readGraph(Model& model, std::vector<LayerRecord> layers, const std::optional<ByteRange>& weights) {
    GraphDraft draft(model, {}, GraphKind::Entry);
    WeightStream stream(weights);
    for (LayerRecord& layer : layers) {
        std::vector<Value> stored = takeWeights(layer, stream);
        Node node{.name = layer.name, .op = Operator{.type = layer.type}, .attributes = std::move(layer.parameters)};
        node.scope = scopeFromName(node.name);
        for (const std::string& name : layer.inputs) {
            node.inputs.push_back(draft.builder.use(name));
        }
        for (const std::string& name : layer.outputs) {
            node.outputs.push_back(draft.define(name));
        }
        addDerivedSettings(node);
        describeNode(node, operators(), modeOf(node));
        if (layer.type == "Input" && !node.outputs.empty()) {
            const std::vector<std::int64_t> sizes = statedSizes(node, 0);
            draft.builder.setType(
                node.outputs[0],
                {ElementType::Float32, sizes.empty() ? std::nullopt : std::optional(shapeOf(sizes)), {}});
            draft.graph.inputs.push_back(node.outputs[0]);
        } else if (layer.type == "MemoryData" && !node.outputs.empty() && !stored.empty()) {
            draft.graph[node.outputs[0]].setTensor(stored[0].tensor);
            stored.clear();
        }
        for (Value& weight : stored) {
            const std::string port = weight.name;
            weight.name =
                (node.name.empty() ? "layer " + std::to_string(draft.graph.nodes.size()) : node.name) + '.' + port;
            addNamedInput(node, port, draft.graph.add(std::move(weight)));
        }
        draft.builder.add(std::move(node));
    }
    stream.finish(model.warnings);
    draft.graph.outputs = unusedResults(draft.graph);
    draft.finish();
}

}  // namespace netloupe::ncnn
