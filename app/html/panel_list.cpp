#include "app/html/panel_list.h"

namespace netloupe::html {

PanelList::Key PanelList::keyOf(const Panel& panel) {
    std::vector<std::pair<std::string, int>> unfolded;
    unfolded.reserve(panel.unfolded.size());
    for (const Unfold& unfold : panel.unfolded) {
        unfolded.emplace_back(unfold.key, unfold.level);
    }
    const PageSubject& subject = panel.subject;
    return {subject.place.graph, subject.place.node, subject.place.value,   subject.groups.get(),
            subject.group,       subject.layer,      subject.bundle.size(), std::move(unfolded)};
}

PanelId PanelList::add(Panel panel) {
    const auto [entry, isNew] = ids_.try_emplace(keyOf(panel), size());
    if (isNew) {
        panels_.push_back(std::move(panel));
    }
    return entry->second;
}

std::optional<PanelId> PanelList::addIfRoom(Panel panel) {
    if (const auto found = ids_.find(keyOf(panel)); found != ids_.end()) {
        return found->second;
    }
    if (!coverage_.has(panel.subject.place)) {
        return std::nullopt;
    }
    if (isFull()) {
        hasRefused_ = true;
        return std::nullopt;
    }
    return add(std::move(panel));
}

std::optional<PanelId> PanelList::find(const PageSubject& subject) const {
    const auto found = ids_.find(keyOf({subject}));
    return found != ids_.end() ? std::optional(found->second) : std::nullopt;
}

PageSubject subjectOfLayer(GraphId graph, const LayersPtr& layers, LayerId layer) {
    return {.place = Place::of(graph, (*layers)[layer].main()), .layers = layers, .layer = layer};
}

}  // namespace netloupe::html
