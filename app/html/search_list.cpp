#include "app/html/search_list.h"

#include "app/html/record_store.h"
#include "core/layers/layer_facts.h"
#include "core/pages/search_result.h"
#include "core/text/display_text.h"

namespace netloupe::html {
namespace {

/// In the order in which they are listed.
enum class Found : std::uint8_t { Layer, Group, Node, Value, Nothing };

Found foundAt(const Panel& panel) {
    const PageSubject& subject = panel.subject;
    if (!panel.unfolded.empty() || !subject.bundle.empty()) {
        return Found::Nothing;
    }
    if (subject.groups) {
        return Found::Group;
    }
    if (subject.place.node != noNode) {
        return subject.layer != noLayer ? Found::Layer : Found::Node;
    }
    return subject.place.value != noValue ? Found::Value : Found::Nothing;
}

SearchResultText searchTextOf(const Findings& findings, const PageSubject& subject) {
    if (subject.groups) {
        const GroupTree& tree = *subject.groups;
        const std::string members = tree.isOverLayers ? counted(tree[subject.group].unitCount, "layer")
                                                      : counted(tree[subject.group].memberCount, tree.members.noun());
        return {shortened(tree.pathOf(subject.group), 200), "group of " + members};
    }
    if (subject.layer == noLayer) {
        return searchResultText(*findings.model, *findings.shapes, {subject.place});
    }
    const Layer& layer = (*subject.layers)[subject.layer];
    const SearchAlias alias{subject.place, layerName((*findings.model)[subject.place.graph], layer),
                            "layer " + partsText(layer)};
    return searchResultText(*findings.model, *findings.shapes, {subject.place, &alias});
}

}  // namespace

Json writeSearchList(const Findings& findings, const PanelList& panels) {
    std::vector<std::tuple<Found, GraphId, NodeId, ValueId, GroupId, PanelId>> order;
    for (PanelId id = 0; id < panels.size(); ++id) {
        const PageSubject& subject = panels[id].subject;
        if (const Found found = foundAt(panels[id]); found != Found::Nothing) {
            order.emplace_back(found, subject.place.graph, subject.place.node, subject.place.value, subject.group, id);
        }
    }
    std::ranges::sort(order);
    RecordStore store;
    for (const auto& entry : order) {
        const PanelId id = std::get<PanelId>(entry);
        const SearchResultText text = searchTextOf(findings, panels[id].subject);
        store.add(Json::array({text.name, text.detail, id}));
    }
    return store.finish();
}

}  // namespace netloupe::html
