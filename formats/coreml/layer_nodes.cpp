#include "formats/coreml/layer_nodes.h"

#include <algorithm>
#include <map>

#include "core/model/meaning.h"
#include "formats/building/graph_draft.h"
#include "formats/coreml/layer_weights.h"
#include "formats/coreml/operators.h"
#include "formats/operators/describe_node.h"

namespace netloupe::coreml {
namespace {

/// The start and the end of each axis, in turn.
std::vector<std::int64_t> amountsIn(const ProtoRecord& border) {
    std::vector<std::int64_t> amounts;
    for (const ProtoRecord& edges : border.records("borderAmounts")) {
        amounts.push_back(edges.integer("startEdgeSize"));
        amounts.push_back(edges.integer("endEdgeSize"));
    }
    return amounts;
}

/// Brings what lies several records deep up to the node, where people and rules look for it.
bool liftSettings(Attributes& attributes, const ProtoRecord& owner, const std::string& field) {
    if (field == "valid" || field == "same" || field == "includeLastPixel") {
        const ProtoRecord padding = owner.record(field);
        attributes.push_back({"padding", {EnumName{field}}});
        std::ranges::move(padding.attributes([&](const ProtoRecord& inner, const std::string& name,
                                                 const std::string&) { return liftSettings(attributes, inner, name); }),
                          std::back_inserter(attributes));
        return true;
    }
    if (owner.typeNameOf(field) == "LSTMParams") {
        std::ranges::move(owner.record(field).attributes(), std::back_inserter(attributes));
        return true;
    }
    if (owner.typeNameOf(field) == "BorderAmounts") {
        attributes.push_back({field, {amountsIn(owner.record(field))}});
        return true;
    }
    return false;
}

/// What an operator that does many things does here.
std::string modeOf(const std::string& type, const ProtoRecord& parameters) {
    if (type == "activation") {
        return parameters.chosen("choice");
    }
    if (type == "unary" || type == "pooling" || type == "pooling3d" || type == "globalPooling3d") {
        return parameters.text("type");
    }
    if (type == "batchedMatmul") {
        return parameters.has("weightMatrixFirstDimension") ? "stored" : "";
    }
    return type == "reduce" || type == "reorganizeData" ? parameters.text("mode") : "";
}

/// The oldest layers name the axes of a feature map by words.
void addNumberedAxes(Node& node) {
    static const std::map<std::string, std::vector<std::int64_t>> numbers{
        {"CHW", {-3, -2, -1}}, {"HW", {-2, -1}},       {"C", {-3}},           {"H", {-2}},
        {"W", {-1}},           {"CHANNEL_AXIS", {-3}}, {"HEIGHT_AXIS", {-2}}, {"WIDTH_AXIS", {-1}}};
    if (const auto* word = findAttributeAs<EnumName>(node.attributes, "axis");
        word != nullptr && numbers.contains(word->name)) {
        node.attributes.push_back({"axes", {numbers.at(word->name)}, true});
    }
}

class LayerFields {
public:
    LayerFields(Node& node, Graph& graph, const ProtoRecord& parameters)
        : node_(node), graph_(graph), parameters_(parameters) {}

    bool operator()(const ProtoRecord& owner, const std::string& field, const std::string& path) const {
        const std::string_view type = owner.typeNameOf(field);
        if (type != "WeightParams") {
            return type == "Network" || liftSettings(node_.attributes, owner, field);
        }
        for (const ProtoRecord& weight :
             owner.typeName() == "CustomLayer" ? owner.records(field) : std::vector{owner.record(field)}) {
            addWeight(weight, field, path);
        }
        return true;
    }

private:
    void addWeight(const ProtoRecord& weight, const std::string& field, const std::string& path) const {
        const bool isEmpty = !weight.has("floatValue") && !weight.has("float16Value") && !weight.has("rawValue") &&
                             !weight.has("int8RawValue");
        if (isEmpty && field != "weights" && field != "data") {
            return;
        }
        if (isEmpty && node_.inputs.size() > 1) {
            return;
        }
        Value value = weightOf(weight, node_.op->type, parameters_, field);
        if (kindOf(node_) == OperatorKind::Constant && !node_.outputs.empty()) {
            value.name = graph_[node_.outputs[0]].name;
            graph_[node_.outputs[0]] = std::move(value);
            return;
        }
        value.name = node_.name + '.' + path;
        addNamedInput(node_, field, graph_.add(std::move(value)));
    }

    Node& node_;
    Graph& graph_;
    ProtoRecord parameters_;
};

}  // namespace

void describeLayer(Node& node, const ProtoRecord& layer, Graph& graph) {
    const std::string type = layer.chosen("choice");
    node.op.edit().type = type.empty() ? "unknown layer" : type;
    if (type.empty()) {
        return;
    }
    ProtoRecord parameters = layer.record(type);
    const std::string mode = modeOf(type, parameters);
    describeNode(node, networkOperators(), mode);
    if (type == "activation" && !mode.empty()) {
        node.attributes.push_back({"function", {EnumName{mode}}});
        parameters = parameters.record(mode);
    } else if (type == "custom") {
        node.op.edit().displayType = parameters.text("className");
    }
    Attributes stored = parameters.attributes(LayerFields(node, graph, parameters));
    node.attributes.insert(node.attributes.begin(), std::make_move_iterator(stored.begin()),
                           std::make_move_iterator(stored.end()));
    addNumberedAxes(node);
}

}  // namespace netloupe::coreml
