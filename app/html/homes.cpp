#include "app/html/homes.h"

#include "core/diagram/box_lookup.h"

namespace netloupe::html {

void Homes::noteDrawn(Level level, ViewId view, PanelId panel) {
    levels_[indexOf(level)].drawn.try_emplace(panel, view);
}

void Homes::noteMembers(Level level, ViewId view, const Scene& scene, const std::vector<PanelId>& panelOfBox) {
    std::vector<std::optional<Home>>& homes = levels_[indexOf(level)].members[scene.graphId];
    homes.resize(scene.members.size());
    for (std::size_t member = 0; member < homes.size(); ++member) {
        if (const Index box = scene.boxOfMember[member]; box != noIndex) {
            homes[member] = Home{view, panelOfBox[box]};
        }
    }
}

std::optional<Homes::Home> Homes::find(const OfLevel& level, PanelId panel, const PageSubject& subject) const {
    if (const auto drawn = level.drawn.find(panel); drawn != level.drawn.end()) {
        return Home{drawn->second, panel};
    }
    const auto members = level.members.find(subject.place.graph);
    if (members == level.members.end()) {
        return std::nullopt;
    }
    const Graph& graph = model_[subject.place.graph];
    const std::optional<std::size_t> member = Members(graph).positionOf(drawnPlace(graph, subject.place));
    return member ? members->second[*member] : std::nullopt;
}

Json Homes::toJson(PanelId panel, const PageSubject& subject) const {
    Json homes = Json::array();
    for (const OfLevel& level : levels_) {
        const std::optional<Home> home = find(level, panel, subject);
        homes.push_back(home ? Json{{"view", home->view}, {"panel", home->panel}} : Json());
    }
    return homes;
}

}  // namespace netloupe::html
