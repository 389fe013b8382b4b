#include "core/layers/detail.h"

#include <algorithm>

#include "core/analysis/node_classes.h"
#include "core/model/meaning.h"
#include "core/model/ordering.h"

namespace netloupe {
namespace {

/// Empty unless one node does all the work, apart from passing values on.
std::vector<GraphId> graphsOfSoleStep(const Model& model, const Graph& graph) {
    constexpr std::size_t mostNodesAround = 200;
    if (graph.nodes.size() > mostNodesAround) {
        return {};
    }
    const std::vector<NodeClass> classes = classifyNodes(model, graph, topologicalOrder(graph));
    std::vector<const Node*> steps;
    for (std::size_t index = 0; index < classes.size(); ++index) {
        const OperatorKind kind = kindOf(graph.nodes[index]);
        const bool passesOn =
            kind == OperatorKind::Identity || kind == OperatorKind::Input || kind == OperatorKind::Assertion;
        if (classes[index] == NodeClass::Live && !passesOn) {
            steps.push_back(&graph.nodes[index]);
        }
    }
    if (steps.size() != 1 || kindOf(*steps[0]) == OperatorKind::Loop) {
        return {};
    }
    return steps[0]->details->calls ? std::vector{*steps[0]->details->calls} : graphsIn(steps[0]->attributes);
}

}  // namespace

bool showsLayers(const Graph& graph, Detail detail) {
    constexpr std::size_t mostBoxesAsOperators = 100;
    if (graph.isReconstructed && detail == Detail::Auto) {
        return true;
    }
    if (detail != Detail::Auto || graph.nodes.empty()) {
        return detail == Detail::Layers && !graph.nodes.empty();
    }
    const auto isDrawn = [](const Node& node) { return !node.inputs.empty() || !hasTrait(node, Trait::Constant); };
    return std::ranges::count_if(graph.nodes, isDrawn) + graph.inputs.size() + graph.outputs.size() >
           mostBoxesAsOperators;
}

GraphId openingGraph(const Model& model) {
    // A function can call itself.
    constexpr int deepest = 8;
    const auto sizeOf = [&](GraphId id) { return model[id].nodes.size(); };
    GraphId shown = model.startGraph;
    for (int depth = 0; depth < deepest; ++depth) {
        const std::vector<GraphId> inner = graphsOfSoleStep(model, model[shown]);
        if (inner.empty() || sizeOf(std::ranges::max(inner, {}, sizeOf)) == 0) {
            break;
        }
        shown = std::ranges::max(inner, {}, sizeOf);
    }
    return shown;
}

}  // namespace netloupe
