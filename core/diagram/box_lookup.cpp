#include "core/diagram/box_lookup.h"

#include <algorithm>
#include <tuple>

#include "core/diagram/card_shape.h"

namespace netloupe {

Index boxOf(const Scene& scene, const Place& place) {
    if (place.graph != scene.graphId || (place.node == noNode && place.value == noValue)) {
        return noIndex;
    }
    if (const std::optional<std::size_t> member = scene.members.positionOf(place)) {
        return scene.boxOfMember[*member];
    }
    for (Index box = 0; box < scene.boxes.size(); ++box) {
        const Box& pill = scene.boxes[box];
        if ((pill.value == place.value || std::ranges::count(pill.bundle, place.value) > 0) &&
            pill.kind != BoxKind::Connector) {
            return box;
        }
    }
    const Value& value = scene.graph()[place.value];
    const NodeId node = value.producer != noNode || value.consumers.empty() ? value.producer : value.consumers[0];
    return node == noNode ? noIndex : scene.boxOfMember[indexOf(node)];
}

Index boxOf(const Scene& scene, GroupId group) {
    const auto found = std::ranges::find(scene.boxes, group, &Box::group);
    return group == rootGroup || found == scene.boxes.end() ? noIndex : static_cast<Index>(found - scene.boxes.begin());
}

Index boxOf(const Scene& scene, LayerId layer) {
    const auto found = std::ranges::find(scene.boxes, layer, &Box::layer);
    return layer == noLayer || found == scene.boxes.end() ? noIndex : static_cast<Index>(found - scene.boxes.begin());
}

Place drawnPlace(const Graph& graph, const Place& place) {
    if (place.value == noValue) {
        return place;
    }
    const Value& value = graph[place.value];
    const NodeId node =
        (value.producer == noNode || value.tensor) && !value.consumers.empty() ? value.consumers[0] : value.producer;
    return node == noNode ? place : Place::of(place.graph, node);
}

Index entryBox(const Scene& scene) {
    // Boxes without edges are a list, which is read from its start.
    if (scene.edges.empty() && !scene.boxes.empty()) {
        return 0;
    }
    const bool down = scene.options.direction == Direction::Down;
    const auto best = std::ranges::min_element(scene.boxes, {}, [&](const Box& box) {
        return std::tuple(box.kind != BoxKind::Input, box.kind == BoxKind::Frame,
                          down ? box.rect.centre().y : box.rect.centre().x);
    });
    return best == scene.boxes.end() ? noIndex : static_cast<Index>(best - scene.boxes.begin());
}

Rect headOf(const Box& box) {
    return box.kind == BoxKind::Frame ? Rect{box.rect.x, box.rect.y, box.rect.width, card::headerHeight} : box.rect;
}

Index boxNearest(const Scene& scene, const Rect& area) {
    const auto distance = [&](Index box) {
        const Point way = scene.boxes[box].rect.centre() - area.centre();
        return way.x * way.x + way.y * way.y;
    };
    std::vector<Index> boxes = scene.boxIndex.within(area);
    if (boxes.empty()) {
        boxes = scene.boxIndex.within(scene.bounds());
    }
    return boxes.empty() ? noIndex : std::ranges::min(boxes, {}, distance);
}

}  // namespace netloupe
