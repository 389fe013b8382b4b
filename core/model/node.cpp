#include "core/model/node.h"

#include <algorithm>

namespace netloupe {

std::vector<GraphId> innerGraphsOf(const Node& node) {
    std::vector<GraphId> graphs = graphsIn(node.attributes);
    if (node.details->calls) {
        graphs.push_back(*node.details->calls);
    }
    return graphs;
}

std::string portLabel(std::span<const Port> ports, std::size_t position) {
    const auto port = std::ranges::partition_point(ports, [&](const Port& p) { return p.start + p.count <= position; });
    if (port == ports.end() || position < port->start) {
        return {};
    }
    return port->count == 1 ? port->name : port->name + '[' + std::to_string(position - port->start) + ']';
}

}  // namespace netloupe
