#include "core/layers/neighbourhood.h"

namespace netloupe {

std::vector<bool> layersAround(const Graph& graph, const Layers& layers, const std::vector<bool>& marked, int steps) {
    std::vector<bool> reached = layers.wholeLayersOf(marked);
    for (int step = 0; step < steps; ++step) {
        std::vector<bool> next = reached;
        for (const Value& value : graph.values) {
            if (value.producer == noNode || layers.isHelper(value.producer)) {
                continue;
            }
            for (const NodeId user : value.consumers) {
                if (!layers.isHelper(user) && reached[indexOf(user)] != reached[indexOf(value.producer)]) {
                    next[indexOf(user)] = true;
                    next[indexOf(value.producer)] = true;
                }
            }
        }
        reached = layers.wholeLayersOf(next);
    }
    return reached;
}

}  // namespace netloupe
