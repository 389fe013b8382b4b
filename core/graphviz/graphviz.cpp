#include "core/graphviz/graphviz.h"

#include <array>
#include <memory>
#include <string>

#include <fmt/format.h>
#include <graphviz/gvc.h>

extern "C" gvplugin_library_t gvplugin_dot_layout_LTX_library;  // NOLINT(readability-identifier-naming)

namespace netloupe::layout {
namespace {

constexpr double pointsPerInch = 72;
/// The least that dot accepts. The widths include all the space that is wanted.
constexpr double separation = 2;

GVC_t* context() {
    static const std::array<lt_symlist_t, 2> builtIn{
        {{"gvplugin_dot_layout_LTX_library", &gvplugin_dot_layout_LTX_library}, {}}};
    static GVC_t* const instance = gvContextPlugins(builtIn.data(), 0);
    return instance;
}

/// Graphviz before version 3 takes its strings as `char*`.
Agsym_t* declareAttribute(Agraph_t* graph, int kind, std::string name, std::string value) {
    return agattr(graph, kind, name.data(), value.data());
}

void setAttribute(void* object, Agsym_t* attribute, std::string value) {
    agxset(object, attribute, value.data());
}

std::string inches(double points) {
    return fmt::format("{:.4f}", points / pointsPerInch);
}

}  // namespace

Placement placeWithGraphviz(const Piece& piece, const std::function<void(const Placement&)>& onPlaced) {
    GVC_t* const graphviz = context();
    std::string name = "piece";
    const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> owner(agopen(name.data(), Agdirected, nullptr), agclose);
    Agraph_t* const graph = owner.get();
    // The older ranking gives the same rows, and takes longer.
    declareAttribute(graph, AGRAPH, "newrank", "true");
    // Looking further for the best edge to swap saves more swaps than it costs.
    declareAttribute(graph, AGRAPH, "searchsize", "1000");
    declareAttribute(graph, AGRAPH, "splines", "none");
    declareAttribute(graph, AGRAPH, "nodesep", inches(separation));
    declareAttribute(graph, AGNODE, "shape", "box");
    declareAttribute(graph, AGNODE, "fixedsize", "true");
    declareAttribute(graph, AGNODE, "label", "");
    Agsym_t* const rank = declareAttribute(graph, AGRAPH, "rank", "");
    Agsym_t* const width = declareAttribute(graph, AGNODE, "width", "");
    Agsym_t* const weight = declareAttribute(graph, AGEDGE, "weight", "1");

    std::vector<Agnode_t*> nodes;
    for (const Piece::Vertex& vertex : piece.vertices) {
        nodes.push_back(agnode(graph, std::to_string(nodes.size()).data(), 1));
        setAttribute(nodes.back(), width, inches(vertex.width - separation + 1));
    }
    for (const Piece::Edge& edge : piece.edges) {
        setAttribute(agedge(graph, nodes[edge.from], nodes[edge.to], nullptr, 1), weight,
                     std::to_string(4 * edge.weight));
    }
    const auto pinOrder = [&](std::string side, std::span<Agnode_t* const> ports) {
        if (ports.size() > 1) {
            Agraph_t* const row = agsubg(graph, side.data(), 1);
            setAttribute(row, rank, "same");
            for (std::size_t i = 1; i < ports.size(); ++i) {
                agedge(row, agsubnode(row, ports[i - 1], 1), agsubnode(row, ports[i], 1), nullptr, 1);
            }
        }
    };
    pinOrder("top", std::span(nodes).first(piece.topPorts));
    pinOrder("bottom", std::span(nodes).last(piece.bottomPorts));

    Placement placement;
    if (gvLayout(graphviz, graph, "dot") == 0) {
        for (Agnode_t* const node : nodes) {
            placement.push_back(ND_coord(node).x);
        }
    }
    if (onPlaced) {
        onPlaced(placement);
    }
    gvFreeLayout(graphviz, graph);
    return placement;
}

}  // namespace netloupe::layout
