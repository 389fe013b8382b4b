#include "core/layout/layout.h"

#include "core/layout/far_links.h"
#include "core/layout/packing.h"
#include "core/layout/parts.h"
#include "core/layout/ranks.h"
#include "core/layout/stitching.h"
#include "core/layout/straightening.h"

namespace netloupe {
namespace {

using namespace layout;

/// A layout that flows right is one that flows down, mirrored in the diagonal.
Size oriented(Size size, Direction direction) {
    return direction == Direction::Down ? size : Size{size.height, size.width};
}

void mirror(Drawing& drawing) {
    for (Rect& box : drawing.boxes) {
        box = {box.y, box.x, box.height, box.width};
    }
    for (Route& route : drawing.routes) {
        transformRoute(route, [](Point point) { return Point{point.y, point.x}; });
    }
}

RankedGraph rankedGraphOf(const LayoutProblem& problem) {
    RankedGraph graph;
    for (Index box = 0; box < problem.boxes.size(); ++box) {
        graph.boxes.push_back({.size = oriented(problem.boxes[box], problem.direction),
                               .layers = box < problem.layers.size() ? problem.layers[box] : 0,
                               .axis = box < problem.axes.size() ? problem.axes[box] : 0});
    }
    for (const Link& link : problem.links) {
        graph.links.push_back({link.from, link.to, link.net, oriented(link.label, problem.direction),
                               link.from == link.to ? Way::Loop : Way::Near, false, link.fromOffset, link.toOffset,
                               link.keepsShape});
        graph.netCount = std::max(graph.netCount, link.net + 1);
    }
    const bool hasPorts = !problem.entryPorts.empty() || !problem.exitPorts.empty();
    assignRanks(graph, hasPorts);
    if (hasPorts) {
        pinPorts(graph, problem.entryPorts, problem.exitPorts);
    } else {
        separateParts(graph);
    }
    return graph;
}

}  // namespace

Layout layOut(const LayoutProblem& problem, const PlacePieces& placePieces) {
    RankedGraph graph = rankedGraphOf(problem);
    problem.checkCancelled();
    std::vector<PlacedConnector> connectors;
    if (problem.measureConnector) {
        connectors = divertFarLinks(graph, [&](const Connector& connector) {
            return oriented(problem.measureConnector(connector), problem.direction);
        });
    }
    problem.checkCancelled();
    const Rows rows(graph);
    const Cutting cutting = cutIntoPieces(rows, graph.rankCount());
    Columns columns = stitch(cutting, rows.vertices.size(), placePieces);
    straightenMainPath(graph, rows, cutting, columns.x);
    problem.checkCancelled();
    Drawing drawing = draw(graph, rows, columns.x);
    problem.checkCancelled();

    Layout result;
    result.fallbackPieces = columns.fallbackPieces;
    result.size = oriented(packParts(graph, drawing), problem.direction);
    if (const auto main = std::ranges::find_if(graph.boxes, &RankedBox::isMain); main != graph.boxes.end()) {
        result.axis = drawing.boxes[main - graph.boxes.begin()].centre().x + main->axis;
    }
    if (problem.direction == Direction::Right) {
        mirror(drawing);
    }
    for (PlacedConnector& placed : connectors) {
        Connector& connector = placed.connector;
        connector.rect = drawing.boxes[placed.box];
        Route route = std::move(drawing.routes[placed.link]);
        if (connector.atSource) {
            connector.stem = std::move(route.path);
        } else {
            route.connector = countOf(result.connectors);
            for (const Index link : connector.links) {
                drawing.routes[link] = route;
            }
        }
        result.connectors.push_back(std::move(connector));
    }
    result.boxes = std::move(drawing.boxes);
    result.boxes.resize(problem.boxes.size());
    result.routes = std::move(drawing.routes);
    result.routes.resize(problem.links.size());
    return result;
}

}  // namespace netloupe
