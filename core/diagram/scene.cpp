#include "core/diagram/scene.h"

#include <algorithm>
#include <cmath>

#include "core/diagram/card_shape.h"
#include "core/diagram/edge_labels.h"
#include "core/diagram/scene_content.h"
#include "core/diagram/scene_indexes.h"
#include "core/layout/nested_layout.h"
#include "core/model/titles.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

constexpr double margin = 24;

Box connectorBox(const Scene& scene, const Connector& connector) {
    const ValueId first = scene.edges[connector.links[0]].values[0];
    const bool oneValue =
        std::ranges::all_of(connector.links, [&](Index link) { return scene.edges[link].values[0] == first; });
    const std::string name = shortened(valueTitle(scene.graph(), first), 26);
    const Edge& edge = scene.edges[connector.links[0]];
    const Index frame = scene.boxes[connector.atSource ? edge.from : edge.to].parent;
    Box box{.kind = BoxKind::Connector, .value = first, .parent = frame, .rect = connector.rect};
    if (connector.atSource) {
        box.title = (oneValue ? name + " → " : "→ ") + counted(connector.links.size(), "use");
    } else {
        box.title = oneValue ? name : counted(connector.links.size(), "far input");
    }
    return box;
}

bool countsAsLayer(const Scene& scene, const Box& box) {
    return box.category == Category::Layer || box.category == Category::Attention ||
           (box.layer != noLayer && (*scene.layers)[box.layer].family() == PartFamily::Embedding);
}

/// The sheets behind a stack's card stick out, and would cover its label.
Size labelRoomOf(const Scene& scene, const Edge& edge, const TextMetrics& metrics) {
    constexpr double roomForSheets = 10;
    Size room = card::labelSizeOf(*edge.label, metrics);
    if (!edge.label->empty() && scene.boxes[edge.from].isStack) {
        (scene.options.direction == Direction::Down ? room.height : room.width) += roomForSheets;
    }
    return room;
}

LayoutProblem problemOf(const Scene& scene, const TextMetrics& metrics, const Progress& progress) {
    LayoutProblem problem;
    problem.direction = scene.options.direction;
    problem.boxes.reserve(scene.boxes.size());
    problem.links.reserve(scene.edges.size());
    problem.checkCancelled = [&] { progress.throwIfCancelled(); };
    for (const Box& box : scene.boxes) {
        progress.throwIfCancelled();
        problem.boxes.push_back(card::sizeOf(box, metrics));
        problem.layers.push_back(countsAsLayer(scene, box) ? 1 : 0);
    }
    std::vector<std::string_view> resultShapes(scene.boxes.size());
    for (const Edge& edge : scene.edges) {
        if (resultShapes[edge.from].empty()) {
            resultShapes[edge.from] = *edge.label;
        }
    }
    for (const Edge& edge : scene.edges) {
        problem.links.push_back({.from = edge.from,
                                 .to = edge.to,
                                 .net = edge.net,
                                 .label = labelRoomOf(scene, edge, metrics),
                                 .keepsShape = !edge.label->empty() && *edge.label == resultShapes[edge.to]});
    }
    problem.measureConnector = [&](const Connector& connector) {
        return card::sizeOf(connectorBox(scene, connector), metrics);
    };
    return problem;
}

void applyLayout(Scene& scene, Layout& layout) {
    const Index firstConnector = countOf(scene.boxes);
    for (Index box = 0; box < firstConnector; ++box) {
        scene.boxes[box].rect = layout.boxes[box];
    }
    for (Index edge = 0; edge < scene.edges.size(); ++edge) {
        Route& route = layout.routes[edge];
        scene.edges[edge].path = std::move(route.path);
        scene.edges[edge].connector = route.connector == noIndex ? noIndex : firstConnector + route.connector;
    }
    scene.boxes.reserve(scene.boxes.size() + layout.connectors.size());
    for (Connector& connector : layout.connectors) {
        if (connector.atSource) {
            scene.stems.push_back(
                {scene.edges[connector.links[0]].from, countOf(scene.boxes), std::move(connector.stem)});
        }
        scene.boxes.push_back(connectorBox(scene, connector));
    }
    scene.fallbackPieces = layout.fallbackPieces;
}

/// Labels can stick out on either side of the layout.
void addMargin(Scene& scene, Size layoutSize) {
    Rect extent{0, 0, layoutSize.width, layoutSize.height};
    for (const EdgeLabel& label : scene.labels) {
        extent = extent.united(label.rect);
    }
    const Point shift{std::ceil(margin - extent.x), std::ceil(margin - extent.y)};
    // A line one pixel wide is sharp only along the middle of a pixel.
    const auto move = [&](Point point) { return point + shift + Point{0.5, 0.5}; };
    std::ranges::for_each(scene.boxes, [&](Box& box) { box.rect = box.rect.moved(shift); });
    std::ranges::for_each(scene.labels, [&](EdgeLabel& label) { label.rect = label.rect.moved(shift); });
    std::ranges::for_each(scene.edges, [&](Edge& edge) { edge.path.transform(move); });
    std::ranges::for_each(scene.stems, [&](Stem& stem) { stem.path.transform(move); });
    scene.size = {std::ceil(extent.width + 2 * margin), std::ceil(extent.height + 2 * margin)};
}

}  // namespace

ScenePtr buildScene(const SceneRequest& request, const TextMetrics& metrics, const PlacePieces& placePieces,
                    const Scene* earlier, const Progress& progress) {
    progress.throwIfCancelled();
    const auto result = std::make_shared<Scene>();
    Scene& scene = *result;
    static_cast<SceneRequest&>(scene) = request;
    chooseContent(scene, earlier, progress);
    scene.wanted = {};

    const LayoutProblem problem = problemOf(scene, metrics, progress);
    std::vector<Index> parents;
    std::ranges::transform(scene.boxes, std::back_inserter(parents), &Box::parent);
    const bool hasFrames = std::ranges::count(parents, noIndex) < std::ssize(parents);
    Layout layout = hasFrames ? layOutNested(problem, parents, placePieces) : layOut(problem, placePieces);
    scene.labels = placeEdgeLabels(problem.links, layout.routes);
    for (Index box = 0; box < scene.boxes.size(); ++box) {
        scene.boxes[box].titleWidth = static_cast<float>(problem.boxes[box].width);
    }
    applyLayout(scene, layout);
    addMargin(scene, layout.size);

    progress.throwIfCancelled();
    addIndexes(scene);
    return result;
}

}  // namespace netloupe
