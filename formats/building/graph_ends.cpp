#include "formats/building/graph_ends.h"

#include <algorithm>
#include <iterator>

namespace netloupe {

std::vector<ValueId> unusedResults(const Graph& graph) {
    std::vector<bool> used(graph.values.size());
    for (const Node& node : graph.nodes) {
        node.forEachInput([&](ValueId input) { used[indexOf(input)] = true; });
    }
    std::vector<ValueId> results;
    for (const Node& node : graph.nodes) {
        std::ranges::copy_if(node.outputs, std::back_inserter(results), [&](ValueId output) {
            return output != noValue && !used[indexOf(output)] && !node.inputs.empty();
        });
    }
    return results;
}

std::vector<bool> definedWithin(const Graph& graph) {
    std::vector<ValueId> defined = graph.inputs;
    for (const Node& node : graph.nodes) {
        std::ranges::remove_copy(node.outputs, std::back_inserter(defined), noValue);
    }
    return graph.marksFor(defined);
}

}  // namespace netloupe
