#include <algorithm>

#include "core/layers/assembly.h"
#include "core/layers/vocabulary.h"

namespace netloupe::layers {
namespace {

/// One that gives an output is a layer itself, since an edge must lead there.
std::vector<bool> findHelpers(const Wiring& wiring) {
    const auto isOutput = [&](ValueId value) { return value != noValue && wiring.isOutput(value); };
    std::vector<bool> helpers;
    for (const Node& node : wiring.graph().nodes) {
        const bool isHelper = wiring.dutyOf(idAt<NodeId>(helpers.size())) == Duty::Helper;
        helpers.push_back(isHelper && std::ranges::none_of(node.outputs, isOutput));
    }
    return helpers;
}

/// Depth-first, so that layers come in the order of their first nodes wherever the flow allows.
std::vector<Layer> inFlowOrder(const Graph& graph, Layers& layers) {
    std::vector<Layer> ordered;
    ordered.reserve(layers.all.size());
    std::vector<bool> isEntered(layers.all.size());
    std::vector<std::pair<LayerId, bool>> stack;
    for (std::size_t root = 0; root < layers.all.size(); ++root) {
        for (stack.emplace_back(idAt<LayerId>(root), false); !stack.empty();) {
            const auto [layer, isDone] = stack.back();
            stack.pop_back();
            if (isDone) {
                ordered.push_back(std::move(layers.all[indexOf(layer)]));
            } else if (!isEntered[indexOf(layer)]) {
                isEntered[indexOf(layer)] = true;
                stack.emplace_back(layer, true);
                const std::size_t firstSource = stack.size();
                for (const NodeId node : layers[layer].nodes) {
                    graph[node].forEachInput([&](ValueId input) {
                        if (const NodeId producer = graph[input].producer;
                            producer != noNode && !layers.isHelper(producer) && !graph[node].onlyWaitsFor(input)) {
                            stack.emplace_back(layers.layerOf(producer), false);
                        }
                    });
                }
                std::ranges::sort(std::span(stack).subspan(firstSource), std::greater());
            }
        }
    }
    return ordered;
}

void placeHelpers(const Wiring& wiring, Layers& layers) {
    const Graph& graph = wiring.graph();
    const auto offer = [&](NodeId helper, NodeId neighbour) {
        LayerId& layer = layers.layerOfNode[indexOf(helper)];
        layer = neighbour != noNode ? std::min(layer, layers.layerOf(neighbour)) : layer;
    };
    for (auto node = wiring.order().rbegin(); node != wiring.order().rend(); ++node) {
        for (const ValueId output :
             layers.isHelper(*node) ? std::span(graph[*node].outputs) : std::span<const ValueId>()) {
            if (output != noValue) {
                std::ranges::for_each(graph[output].consumers, [&](NodeId user) { offer(*node, user); });
            }
        }
    }
    // An assertion serves no layer, and goes with what it checks.
    for (const NodeId node : wiring.order()) {
        if (layers.layerOf(node) == noLayer) {
            graph[node].forEachInput([&](ValueId input) { offer(node, graph[input].producer); });
        }
    }
    std::ranges::replace(layers.layerOfNode, noLayer, LayerId{0});
}

}  // namespace

Layers finishLayers(const Wiring& wiring, Drafts& drafts) {
    const Graph& graph = wiring.graph();
    Layers layers{.layerOfNode = std::vector(graph.nodes.size(), noLayer), .helpers = findHelpers(wiring)};
    if (!wiring.order().empty() && std::ranges::count(layers.helpers, false) == 0) {
        layers.helpers[indexOf(wiring.order().back())] = false;
    }
    // What stays unused takes no real memory.
    layers.all.reserve(graph.nodes.size());
    for (const NodeId node : wiring.order()) {
        if (layers.isHelper(node)) {
            continue;
        }
        LayerId& id = layers.layerOfNode[indexOf(drafts.draftOf(node))];
        if (id == noLayer) {
            id = idAt<LayerId>(layers.all.size());
            layers.all.push_back({.parts = std::move(drafts.partsOf(node))});
        }
        layers.layerOfNode[indexOf(node)] = id;
        Layer& layer = layers.all[indexOf(id)];
        layer.nodes.push_back(node);
        if (layer.parts.empty()) {
            layer.parts = {partOfKind(wiring.kindOf(node), graph, node)};
        }
    }
    layers.all = inFlowOrder(graph, layers);
    for (std::size_t index = 0; index < layers.all.size(); ++index) {
        std::ranges::for_each(layers.all[index].nodes,
                              [&](NodeId node) { layers.layerOfNode[indexOf(node)] = idAt<LayerId>(index); });
    }
    placeHelpers(wiring, layers);
    return layers;
}

}  // namespace netloupe::layers
