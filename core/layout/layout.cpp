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

void mirror(Drawing& drawing) {
    for (Rect& box : drawing.boxes) {
        box = {box.y, box.x, box.height, box.width};
    }
    for (Route& route : drawing.routes) {
        transformRoute(route, [](Point point) { return Point{point.y, point.x}; });
    }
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
        placeConnector(placed.connector, countOf(result.connectors), drawing.boxes[placed.box],
                       std::move(drawing.routes[placed.link]), drawing.routes);
        result.connectors.push_back(std::move(placed.connector));
    }
    result.boxes = std::move(drawing.boxes);
    result.boxes.resize(problem.boxes.size());
    result.routes = std::move(drawing.routes);
    result.routes.resize(problem.links.size());
    return result;
}

}  // namespace netloupe
