#include "app/reports/geometry_json.h"

#include <algorithm>
#include <cmath>

#include "app/reports/json_text.h"

namespace netloupe {
namespace {

Json coordinate(double position) {
    return position == std::round(position) ? Json(std::llround(position)) : Json(std::round(position * 100) / 100);
}

Json boxToJson(const Box& box) {
    constexpr std::array kinds{"node", "input", "output", "connector", "group", "group", "module"};
    Json json{{"kind", kinds[static_cast<std::size_t>(box.kind)]}};
    if (box.kind == BoxKind::Node) {
        json["node"] = indexOf(box.node);
    } else if (box.kind == BoxKind::Group || box.kind == BoxKind::Frame) {
        json["collapsed"] = box.kind == BoxKind::Group;
    } else if (box.kind == BoxKind::Module) {
        std::ranges::for_each(box.rows, [&](const Row& row) { json["values"].push_back(indexOf(row.value)); });
    } else {
        json["value"] = indexOf(box.value);
    }
    putIfSet(json, "layer", box.layer != noLayer ? Json(indexOf(box.layer)) : Json());
    putIfSet(json, "bundle", idsToJson(box.bundle));
    putIfSet(json, "folded", idsToJson(box.folded));
    putIfSet(json, "parent", box.parent != noIndex ? Json(box.parent) : Json());
    putIfSet(json, "continuation", box.isContinuation);
    json["label"] = box.title;
    json["x"] = coordinate(box.rect.x);
    json["y"] = coordinate(box.rect.y);
    json["width"] = coordinate(box.rect.width);
    json["height"] = coordinate(box.rect.height);
    return json;
}

Json pointsToJson(const Path& path) {
    Json points;
    for (const Point point : path.flattened()) {
        points.push_back({coordinate(point.x), coordinate(point.y)});
    }
    return points;
}

Json stemToJson(const Stem& stem) {
    return {{"from", stem.from}, {"to", stem.connector}, {"points", pointsToJson(stem.path)}};
}

Json edgeToJson(const Edge& edge) {
    Json json{{"values", idsToJson(edge.values)}, {"from", edge.from}, {"to", edge.to}};
    putIfSet(json, "connector", edge.connector != noIndex);
    putIfSet(json, "label", *edge.label);
    putIfSet(json, "control", edge.isControl);
    json["points"] = pointsToJson(edge.path);
    return json;
}

}  // namespace

void writeGeometryJson(std::ostream& out, const Scene& scene) {
    Json json{{"schema", jsonSchema},
              {"graph", indexOf(scene.graphId)},
              {"width", coordinate(scene.size.width)},
              {"height", coordinate(scene.size.height)},
              {"fallback_pieces", scene.fallbackPieces},
              {"boxes", Json::array()},
              {"edges", Json::array()}};
    if (!scene.stems.empty()) {
        json["stems"] = {};
    }
    std::map<Index, std::vector<NodeId>> nodesOfGroup;
    for (std::size_t node = 0; scene.groups && node < scene.graph().nodes.size(); ++node) {
        for (Index box = scene.boxOfMember[node]; box != noIndex; box = scene.boxes[box].parent) {
            if (scene.boxes[box].group != rootGroup) {
                nodesOfGroup[box].push_back(idAt<NodeId>(node));
            }
        }
    }
    const auto boxAt = [&](std::size_t index) {
        Json box = boxToJson(scene.boxes[index]);
        if (const auto nodes = nodesOfGroup.find(static_cast<Index>(index)); nodes != nodesOfGroup.end()) {
            box["nodes"] = idsToJson(nodes->second);
        }
        return box;
    };
    writeJson(
        out, json,
        {{"boxes", listWriter(scene.boxes.size(), boxAt)},
         {"edges", listWriter(scene.edges.size(), [&](std::size_t edge) { return edgeToJson(scene.edges[edge]); })},
         {"stems", listWriter(scene.stems.size(), [&](std::size_t stem) { return stemToJson(scene.stems[stem]); })}});
}

}  // namespace netloupe
