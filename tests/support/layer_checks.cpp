#include "tests/support/layer_checks.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/model/ordering.h"

namespace netloupe::test {

std::string partsIn(const Model& model, GraphId graph) {
    std::string text;
    for (const Layer& layer : findLayers(model, graph).all) {
        for (const LayerPart& part : layer.parts) {
            text += part.name;
            text += '+';
        }
        text.back() = ' ';
    }
    return text.substr(0, text.size() - 1);
}

std::string faultOf(const Layers& layers, const Graph& graph) {
    std::vector<int> holders(layers.helpers.begin(), layers.helpers.end());
    const bool hasCycle = nodeOnCycle(graph) != noNode;
    for (std::size_t index = 0; index < layers.all.size(); ++index) {
        const Layer& layer = layers.all[index];
        if (layer.parts.empty() || std::ranges::count(layer.nodes, layer.main()) != 1) {
            return fmt::format("layer {} lacks its main node", index);
        }
        bool isInOrder = true;
        for (const NodeId node : layer.nodes) {
            holders[indexOf(node)] += indexOf(layers.layerOf(node)) == index ? 1 : 2;
            graph[node].forEachInput([&](ValueId input) {
                const NodeId source = graph[node].onlyWaitsFor(input) ? noNode : graph[input].producer;
                isInOrder = isInOrder &&
                            (source == noNode || layers.isHelper(source) || indexOf(layers.layerOf(source)) <= index);
            });
        }
        if (!isInOrder && !hasCycle) {
            return fmt::format("layer {} uses a later one", index);
        }
    }
    const auto odd = std::ranges::find_if(holders, [](int count) { return count != 1; });
    return odd == holders.end() ? "" : fmt::format("node {} is held {} times", odd - holders.begin(), *odd);
}

}  // namespace netloupe::test
