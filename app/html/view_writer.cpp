#include "app/html/view_writer.h"

#include <climits>

#include "core/diagram/box_lookup.h"
#include "core/diagram/card_shape.h"
#include "core/diagram/picking.h"
#include "core/layers/layer_facts.h"
#include "core/pages/captions.h"
#include "core/text/display_text.h"

namespace netloupe::html {
namespace {

constexpr auto itemKindNames = std::to_array<std::string_view>({"frame", "path", "title", "label", "box"});

PageSubject subjectOfBox(const Scene& scene, Index index) {
    const Box& box = scene.boxes[index];
    if (box.group != rootGroup) {
        return {.place = {scene.graphId}, .groups = scene.groups, .group = box.group};
    }
    if (box.layer != noLayer) {
        return subjectOfLayer(scene.graphId, scene.layers, box.layer);
    }
    return {.place = placeOf(scene, {.box = index}).value_or(Place{scene.graphId}), .bundle = box.bundle};
}

bool canBeOpened(const Scene& scene, const Box& box) {
    const bool isClosedLayer = box.kind == BoxKind::Node && box.layer != noLayer;
    return box.kind == BoxKind::Group || (isClosedLayer && (*scene.layers)[box.layer].nodes.size() > 1);
}

/// In a part of a graph, a pill or a connector only stands for what is drawn elsewhere.
bool standsForItself(const Scene& scene, const Box& box) {
    const bool isPill = box.kind == BoxKind::Input || box.kind == BoxKind::Output;
    return box.kind != BoxKind::Connector && !(isPill && scene.shown);
}

Json legendToJson(const TintsPtr& tints) {
    if (!tints) {
        return {};
    }
    Json keys = Json::array();
    for (const auto& [color, text] : tints->keys) {
        keys.push_back({{"color", colorToJson(color)}, {"text", text}});
    }
    return {{"title", tints->title}, {"keys", std::move(keys)}};
}

}  // namespace

bool ViewWriter::reserve(const Graph& graph) {
    const std::size_t work = Members(graph).size();
    if (work > workLeft_ || panels_.isFull()) {
        ++leftOut_;
        return false;
    }
    workLeft_ -= work;
    return true;
}

ViewId ViewWriter::writeTree(const ScenePtr& top, const std::string& title, const Progress& progress) {
    top_ = top;
    const Pending first{count_++, title, panels_.add({{.place = {top->graphId}}})};
    homes_.noteDrawn(level(), first.id, first.panel);
    write(first, *top);
    for (; !pending_.empty(); pending_.pop_front()) {
        const Pending& view = pending_.front();
        progress.report(static_cast<double>(view.id - first.id) / static_cast<double>(count_ - first.id));
        write(view, *maker_.make(requestFor(view.inside), progress.stop, top.get()));
    }
    return first.id;
}

SceneRequest ViewWriter::requestFor(const PageSubject& inside) const {
    SceneRequest request{.model = top_->model, .graphId = top_->graphId, .options = top_->options};
    request.shapes = top_->shapes;
    std::vector<bool> shown(top_->members.size());
    if (inside.groups) {
        request.detail = top_->layers ? Detail::Layers : Detail::Operators;
        if (!top_->members.areConnected()) {
            constexpr std::size_t mostTensorsAtOnce = 40;
            const bool isSmall = (*inside.groups)[inside.group].memberCount <= mostTensorsAtOnce;
            request.grouping = {Grouping::Depth, isSmall ? INT_MAX : 0};
        }
        shown = inside.groups->membersWithin(inside.group);
        for (std::size_t member = 0; top_->shown && member < shown.size(); ++member) {
            shown[member] = shown[member] && (*top_->shown)[member];
        }
    } else {
        request.grouping = {Grouping::None};
        std::ranges::for_each((*inside.layers)[inside.layer].nodes, [&](NodeId node) { shown[indexOf(node)] = true; });
    }
    request.shown = std::make_shared<const std::vector<bool>>(std::move(shown));
    return request;
}

std::optional<ViewId> ViewWriter::viewInside(PanelId panel, const Pending& parent, const std::string& title) {
    const auto [entry, isNew] = insides_.try_emplace(panel);
    if (isNew && reserve(top_->graph())) {
        entry->second = count_;
        pending_.push_back({count_++, title, panel, parent.id, panels_[panel].subject});
    }
    return entry->second;
}

void ViewWriter::describeBox(Json& item, const Pending& view, const Scene& scene, Index index) {
    const Box& box = scene.boxes[index];
    const PanelId panel = panels_.add({subjectOfBox(scene, index)});
    item["box"] = index;
    item["panel"] = panel;
    putIfSet(item, "isConnector", box.kind == BoxKind::Connector);
    putIfSet(item, "isGroup", box.kind == BoxKind::Group);
    if (standsForItself(scene, box)) {
        homes_.noteDrawn(level(), view.id, panel);
    }
    if (canBeOpened(scene, box)) {
        const std::string title =
            box.layer != noLayer ? shortened(layerName(scene.graph(), (*scene.layers)[box.layer]), 48) : box.title;
        const std::optional<ViewId> inside = viewInside(panel, view, title);
        item["opens"] = inside ? Json(*inside) : Json("left out");
    }
    for (std::size_t position = 0; position < box.rows.size(); ++position) {
        const Row& row = box.rows[position];
        if (row.graph || row.value != noValue) {
            const Place place = row.graph ? Place{*row.graph} : Place::of(scene.graphId, row.value);
            const PanelId target = panels_.add({{.place = place}});
            item["rows"].push_back({{"rect", rectToJson(card::rowRect(box, position))},
                                    {"panel", target},
                                    {"isGraph", row.graph.has_value()}});
            if (!row.graph) {
                homes_.noteDrawn(level(), view.id, target);
            }
        }
    }
}

void ViewWriter::describeEdge(Json& item, const Pending& view, const Scene& scene, Index index) {
    const Edge& edge = scene.edges[index];
    const PanelId panel = panels_.add({{.place = Place::of(scene.graphId, edge.values[0])}});
    item["panel"] = panel;
    item["from"] = edge.from;
    item["to"] = edge.to;
    if (scene.boxes[edge.from].isCard()) {
        homes_.noteDrawn(level(), view.id, panel);
    }
}

void ViewWriter::write(const Pending& view, const Scene& scene) {
    std::vector<TintsPtr> tints;
    Json legends = Json::array();
    for (const Tinter& tinter : tinters_) {
        legends.push_back(legendToJson(tints.emplace_back(tinter ? tinter(scene) : nullptr)));
    }

    Json items = Json::array();
    std::vector<PanelId> panelOfBox(scene.boxes.size());
    for (const DrawnItem& item : drawScene(scene, tints, paints_, sketches_)) {
        Json json{{"kind", itemKindNames[indexOf(item.kind)]}, {"look", item.look}, {"rect", rectToJson(item.rect)}};
        if (item.kind == ItemKind::Box || item.kind == ItemKind::Title) {
            describeBox(json, view, scene, item.index);
            panelOfBox[item.index] = json["panel"];
        } else if (item.kind == ItemKind::Label) {
            describeEdge(json, view, scene, scene.labels[item.index].edge);
        } else if (item.kind == ItemKind::Path && item.index < scene.edges.size()) {
            describeEdge(json, view, scene, item.index);
        }
        items.push_back(std::move(json));
    }
    homes_.noteMembers(level(), view.id, scene, panelOfBox);

    store_.add({{"title", view.title},
                {"parent", view.parent ? Json(*view.parent) : Json()},
                {"panel", view.panel},
                {"graph", indexOf(scene.graphId)},
                {"level", indexOf(level())},
                {"rect", rectToJson(scene.bounds())},
                {"flowsDown", scene.options.direction == Direction::Down},
                {"entry", entryBox(scene)},
                {"notice", fallbackNotice(scene)},
                {"legends", std::move(legends)},
                {"items", std::move(items)}});
}

}  // namespace netloupe::html
