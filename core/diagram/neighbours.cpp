#include "core/diagram/neighbours.h"

#include <algorithm>

#include "core/analysis/tracing.h"
#include "core/layers/neighbourhood.h"

namespace netloupe {
namespace {

bool isVertical(Heading heading) {
    return heading == Heading::Up || heading == Heading::Down;
}

bool isForwards(Heading heading) {
    return heading == Heading::Down || heading == Heading::Right;
}

std::vector<Index> connectedBoxes(const Scene& scene, Index box, Heading heading) {
    std::vector<Index> boxes;
    for (const Edge& edge : scene.edges) {
        if (isForwards(heading) && (edge.from == box || edge.connector == box)) {
            boxes.push_back(edge.to);
        } else if (!isForwards(heading) && edge.to == box) {
            boxes.push_back(edge.from);
        }
    }
    return boxes;
}

/// Those of the same row or column that lie in that direction.
std::vector<Index> boxesInLine(const Scene& scene, Index box, Heading heading) {
    const Rect rect = scene.boxes[box].rect;
    const Rect column{rect.x, 0, rect.width, scene.size.height};
    const Rect row{0, rect.y, scene.size.width, rect.height};
    std::vector<Index> boxes = scene.boxIndex.within(isVertical(heading) ? column : row);
    std::erase_if(boxes, [&](Index other) {
        const Point way = scene.boxes[other].rect.centre() - rect.centre();
        const bool liesAhead = (isVertical(heading) ? way.y : way.x) > 0;
        return liesAhead != isForwards(heading) || scene.boxes[other].kind == BoxKind::Connector;
    });
    return boxes;
}

}  // namespace

Index neighbourOf(const Scene& scene, Index box, Heading heading) {
    const bool isAlongFlow = isVertical(heading) == (scene.options.direction == Direction::Down);
    std::vector<Index> candidates =
        isAlongFlow && !scene.edges.empty() ? connectedBoxes(scene, box, heading) : boxesInLine(scene, box, heading);
    std::erase(candidates, box);
    const auto nearest = std::ranges::min_element(candidates, {}, [&](Index other) {
        const Point way = scene.boxes[other].rect.centre() - scene.boxes[box].rect.centre();
        return way.x * way.x + way.y * way.y;
    });
    return nearest == candidates.end() ? noIndex : *nearest;
}

std::vector<bool> neighbourhoodIn(const Scene& scene, const Place& place, int steps) {
    if (!scene.layers) {
        return neighbourhood(scene.graph(), place, steps);
    }
    // The first step from a value reaches the nodes at its ends.
    const int firstSteps = place.node != noNode ? 0 : 1;
    std::vector<bool> start = neighbourhood(scene.graph(), place, firstSteps);
    if (place.node != noNode) {
        start[indexOf((*scene.layers)[scene.layers->layerOf(place.node)].main())] = true;
    }
    return layersAround(scene.graph(), *scene.layers, start, steps - firstSteps);
}

}  // namespace netloupe
