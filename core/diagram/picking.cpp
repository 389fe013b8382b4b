#include "core/diagram/picking.h"

#include <tuple>

#include "core/diagram/card_shape.h"

namespace netloupe {

Hit pick(const Scene& scene, Point point, double reach) {
    const Rect spot = Rect::around(point, {});
    Hit hit;
    if (const std::vector<Index> boxes = scene.boxIndex.within(spot); !boxes.empty()) {
        hit.box = boxes.back();
        const Box& box = scene.boxes[hit.box];
        for (Index row = 0; row < box.rows.size(); ++row) {
            hit.row = card::rowRect(box, row).contains(point) ? row : hit.row;
        }
        return hit;
    }
    if (const std::vector<Index> labels = scene.labelIndex.within(spot); !labels.empty()) {
        return {.edge = scene.labels[labels[0]].edge};
    }
    for (const Index path : scene.pathIndex.within(spot.grown(reach))) {
        if (const double distance = scene.pathAt(path).distanceTo(point);
            path < scene.edges.size() && distance < reach) {
            reach = distance;
            hit.edge = path;
        }
    }
    return hit;
}

std::optional<Place> placeOf(const Scene& scene, const Hit& hit) {
    if (hit.edge != noIndex) {
        return Place::of(scene.graphId, scene.edges[hit.edge].values[0]);
    }
    if (hit.box == noIndex) {
        return std::nullopt;
    }
    const Box& box = scene.boxes[hit.box];
    return box.kind == BoxKind::Node ? Place::of(scene.graphId, box.node) : Place::of(scene.graphId, box.value);
}

Index boxOf(const Scene& scene, const Place& place) {
    if (place.graph != scene.graphId || (place.node == noNode && place.value == noValue)) {
        return noIndex;
    }
    if (place.node != noNode) {
        return scene.boxOfNode[indexOf(place.node)];
    }
    for (Index box = 0; box < scene.boxes.size(); ++box) {
        if (scene.boxes[box].value == place.value && scene.boxes[box].kind != BoxKind::Connector) {
            return box;
        }
    }
    const Value& value = scene.graph()[place.value];
    const NodeId node = value.producer != noNode || value.consumers.empty() ? value.producer : value.consumers[0];
    return node == noNode ? noIndex : scene.boxOfNode[indexOf(node)];
}

Index entryBox(const Scene& scene) {
    const bool down = scene.options.direction == Direction::Down;
    const auto best = std::ranges::min_element(scene.boxes, {}, [&](const Box& box) {
        return std::tuple(box.kind != BoxKind::Input, down ? box.rect.centre().y : box.rect.centre().x);
    });
    return best == scene.boxes.end() ? noIndex : static_cast<Index>(best - scene.boxes.begin());
}

}  // namespace netloupe
