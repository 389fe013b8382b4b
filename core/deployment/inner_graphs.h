#pragma once

#include <vector>

#include "core/model/node.h"

namespace netloupe {

/// The subgraphs that a node holds, and the function that it calls.
inline std::vector<GraphId> innerGraphsOf(const Node& node) {
    std::vector<GraphId> graphs = graphsIn(node.attributes);
    if (node.details->calls) {
        graphs.push_back(*node.details->calls);
    }
    return graphs;
}

/// Functions can call one another in a chain as long as the file, or in a circle.
inline constexpr int deepestInnerGraph = 128;

}  // namespace netloupe
