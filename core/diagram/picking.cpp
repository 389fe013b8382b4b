#include "core/diagram/picking.h"

#include <algorithm>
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
    return box.kind == BoxKind::Node ? Place::of(scene.graphId, box.node) : Place::of(scene.graphId, box.value);
}

Index boxOf(const Scene& scene, const Place& place) {
    if (place.graph != scene.graphId || (place.node == noNode && place.value == noValue)) {
        return noIndex;
    }
    if (const std::optional<std::size_t> member = scene.members.positionOf(place)) {
        return scene.boxOfMember[*member];
    }
    for (Index box = 0; box < scene.boxes.size(); ++box) {
        if (scene.boxes[box].value == place.value && scene.boxes[box].kind != BoxKind::Connector) {
            return box;
        }
    }
    const Value& value = scene.graph()[place.value];
    const NodeId node = value.producer != noNode || value.consumers.empty() ? value.producer : value.consumers[0];
    return node == noNode ? noIndex : scene.boxOfMember[indexOf(node)];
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

Index boxOf(const Scene& scene, GroupId group) {
    const auto found = std::ranges::find(scene.boxes, group, &Box::group);
    return group == rootGroup || found == scene.boxes.end() ? noIndex : static_cast<Index>(found - scene.boxes.begin());
}

Index neighbourOf(const Scene& scene, Index box, Heading heading) {
    const bool vertical = heading == Heading::Up || heading == Heading::Down;
    const bool forwards = heading == Heading::Down || heading == Heading::Right;
    const Rect rect = scene.boxes[box].rect;
    std::vector<Index> candidates;
    if (vertical == (scene.options.direction == Direction::Down) && !scene.edges.empty()) {
        for (const Edge& edge : scene.edges) {
            if ((forwards ? edge.from : edge.to) == box || (forwards && edge.connector == box)) {
                candidates.push_back(forwards ? edge.to : edge.from);
            }
        }
    } else {
        const Rect row =
            vertical ? Rect{rect.x, 0, rect.width, scene.size.height} : Rect{0, rect.y, scene.size.width, rect.height};
        candidates = scene.boxIndex.within(row);
        std::erase_if(candidates, [&](Index other) {
            const Point way = scene.boxes[other].rect.centre() - rect.centre();
            return ((vertical ? way.y : way.x) > 0) != forwards || scene.boxes[other].kind == BoxKind::Connector;
        });
    }
    std::erase(candidates, box);
    const auto nearest = std::ranges::min_element(candidates, {}, [&](Index other) {
        const Point way = scene.boxes[other].rect.centre() - rect.centre();
        return way.x * way.x + way.y * way.y;
    });
    return nearest == candidates.end() ? noIndex : *nearest;
}

}  // namespace netloupe
