#include "app/window/navigation/canvas_input.h"

#include <QGuiApplication>
#include <algorithm>

#include "core/diagram/box_lookup.h"

namespace netloupe {
namespace {

Index boxAfterStep(const Canvas& canvas, Heading heading) {
    const Scene& scene = *canvas.scene();
    const Index box = canvas.selection().box;
    if (box == noIndex) {
        return boxNearest(scene, canvas.visibleArea());
    }
    if (scene.boxes[box].kind == BoxKind::Frame) {
        return boxNearest(scene, headOf(scene.boxes[box]));
    }
    return neighbourOf(scene, box, heading);
}

/// Other connectors hang from their source, or stand for several.
bool standsForOneSource(const Scene& scene, Index box) {
    return scene.boxes[box].kind == BoxKind::Connector && std::ranges::count(scene.edges, box, &Edge::connector) == 1;
}

bool runsGraphs(const Node& node) {
    return !innerGraphsOf(node).empty();
}

std::optional<NamedTensor> tensorInRow(const Scene& scene, const Row& row) {
    if (row.value == noValue) {
        return std::nullopt;
    }
    const Value& value = scene.model->definitionOf(scene.graph()[row.value]);
    return value.tensor ? std::optional(NamedTensor::of(value)) : std::nullopt;
}

}  // namespace

void stepSelection(Explorer& explorer, Heading heading) {
    if (const Index box = boxAfterStep(explorer.canvas(), heading); box != noIndex) {
        explorer.select({.box = box});
        explorer.canvas().reveal(explorer.scene()->boxes[box].rect);
    }
}

void enterSelection(Explorer& explorer) {
    const Graph& graph = explorer.scene()->graph();
    const Place selection = explorer.selection();
    if (explorer.selectedGroup() != rootGroup) {
        explorer.toggle(explorer.selectedGroup());
    } else if (const Box* whole = explorer.selectedWhole();
               whole != nullptr && whole->layer != noLayer && !runsGraphs(graph[whole->node])) {
        explorer.toggle(whole->layer);
    } else if (selection.node != noNode) {
        const Node& node = graph[selection.node];
        const std::vector<GraphId> graphs =
            node.details->calls ? std::vector{*node.details->calls} : graphsIn(node.attributes);
        if (!graphs.empty()) {
            explorer.goTo(Place{graphs[0]});
        }
    } else if (selection.value != noValue && graph[selection.value].details->outer) {
        explorer.goTo(*graph[selection.value].details->outer);
    }
}

void leaveSelection(Explorer& explorer) {
    const Scene& scene = *explorer.scene();
    if (const Index box = explorer.canvas().selection().box; box != noIndex && scene.boxes[box].parent != noIndex) {
        const Box& frame = scene.boxes[scene.boxes[box].parent];
        explorer.select({.box = scene.boxes[box].parent});
        if (frame.layer != noLayer) {
            explorer.toggle(frame.layer);
        } else {
            explorer.toggle(frame.group);
        }
    } else if (scene.graphId != mainGraph) {
        explorer.goTo(scene.graph().parent.value_or(Place()));
    }
}

std::optional<NamedTensor> followClick(Explorer& explorer, Highlighter& highlighter, const Hit& hit) {
    const ScenePtr scene = explorer.scene();
    const bool picks =
        QGuiApplication::keyboardModifiers().testFlag(Qt::ControlModifier) && scene->members.areConnected();
    if (picks && hit.box != noIndex) {
        highlighter.togglePicked(hit.box);
        return std::nullopt;
    }
    explorer.select(hit);
    if (hit.box == noIndex) {
        return std::nullopt;
    }
    const Box& box = scene->boxes[hit.box];
    if (box.group != rootGroup) {
        explorer.toggle(box.group);
    } else if (standsForOneSource(*scene, hit.box)) {
        explorer.goTo(Place::of(scene->graphId, box.value));
    } else if (hit.row != noIndex && box.rows[hit.row].graph) {
        explorer.goTo(Place{*box.rows[hit.row].graph});
    } else if (hit.row != noIndex) {
        return tensorInRow(*scene, box.rows[hit.row]);
    }
    return std::nullopt;
}

}  // namespace netloupe
