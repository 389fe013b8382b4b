#include "core/analysis/node_classes.h"

#include <algorithm>

#include "core/model/meaning.h"

namespace netloupe {
namespace {

NodeClass classOfSource(const Model& model, const Value& value, const std::vector<NodeClass>& classes) {
    if (model.definitionOf(value).tensor) {
        return NodeClass::Stored;
    }
    return value.producer == noNode ? NodeClass::Live : classes[indexOf(value.producer)];
}

bool holdsOnlyTensors(const Graph& graph, const Node& node) {
    const auto isStored = [&](ValueId output) { return output != noValue && graph[output].tensor; };
    return !node.outputs.empty() && std::ranges::all_of(node.outputs, isStored);
}

/// `classes` has those of the nodes before it.
NodeClass classOfNode(const Model& model, const Graph& graph, const Node& node, const std::vector<NodeClass>& classes) {
    bool hasInputs = false;
    bool usesData = false;
    bool usesSizes = false;
    node.forEachInput([&](ValueId input) {
        const NodeClass source = classOfSource(model, graph[input], classes);
        hasInputs = true;
        usesData = usesData || source == NodeClass::Live;
        usesSizes = usesSizes || source == NodeClass::ShapeArithmetic;
    });
    if (!hasInputs) {
        if (holdsOnlyTensors(graph, node)) {
            return NodeClass::Stored;
        }
        const bool isMadeFromAttributes = kindOf(node) == OperatorKind::Range || kindOf(node) == OperatorKind::Fill;
        return isMadeFromAttributes ? NodeClass::Constant : NodeClass::Live;
    }
    if (usesData) {
        return hasTrait(node, Trait::AsksForShape) ? NodeClass::ShapeArithmetic : NodeClass::Live;
    }
    if (hasTrait(node, Trait::Random) || node.op->category == Category::Control) {
        return NodeClass::Live;
    }
    return usesSizes ? NodeClass::ShapeArithmetic : NodeClass::Constant;
}

}  // namespace

std::vector<NodeClass> classifyNodes(const Model& model, const Graph& graph, std::span<const NodeId> order) {
    std::vector<NodeClass> classes(graph.nodes.size(), NodeClass::Live);
    for (const NodeId id : order) {
        classes[indexOf(id)] = classOfNode(model, graph, graph[id], classes);
    }
    return classes;
}

}  // namespace netloupe
