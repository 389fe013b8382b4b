#include "core/diagram/picking.h"

#include "core/diagram/card_shape.h"

namespace netloupe {

Hit pick(const Scene& scene, Point point, double reach) {
    const Rect spot = Rect::around(point, {});
    Hit hit;
    if (const std::vector<Index> boxes = scene.boxIndex.within(spot); !boxes.empty()) {
        hit.box = boxes.back();
        const Box& box = scene.boxes[hit.box];
        for (Index row = 0; row < box.rows.size(); ++row) {
            if (card::rowRect(box, row).contains(point)) {
                hit.row = row;
            }
        }
        return hit;
    }
    if (const std::vector<Index> labels = scene.labelIndex.within(spot); !labels.empty()) {
        return {.edge = scene.labels[labels[0]].edge};
    }
    for (const Index frame : scene.frameIndex.within(spot)) {
        if (point.y < scene.boxes[frame].rect.y + card::headerHeight) {
            return {.box = frame};
        }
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
    if (hit.box == noIndex || scene.boxes[hit.box].group != rootGroup) {
        return std::nullopt;
    }
    const Box& box = scene.boxes[hit.box];
    if (box.kind == BoxKind::Module && hit.row != noIndex) {
        return Place::of(scene.graphId, box.rows[hit.row].value);
    }
    return box.node != noNode ? Place::of(scene.graphId, box.node) : Place::of(scene.graphId, box.value);
}

}  // namespace netloupe
