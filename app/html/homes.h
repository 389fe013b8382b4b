#pragma once

#include <array>
#include <unordered_map>

#include "app/html/panel_list.h"
#include "app/reports/json_text.h"

namespace netloupe::html {

using ViewId = std::size_t;

/// The two ways of drawing a graph, each with views of its own.
enum class Level : std::uint8_t { Layers, Operators };

/// Remembers in which view each thing is best seen.
class Homes {
public:
    explicit Homes(const Model& model) : model_(model) {}

    /// The subject of the panel is drawn by itself there. The first such view is kept.
    void noteDrawn(Level level, ViewId view, PanelId panel);
    /// Notes the box that each member is part of. Later views lie deeper, and so replace earlier ones.
    void noteMembers(Level level, ViewId view, const Scene& scene, const std::vector<PanelId>& panelOfBox);
    /// By level: null, or a `view` and the `panel` of the item to mark there.
    Json toJson(PanelId panel, const PageSubject& subject) const;

private:
    struct Home {
        ViewId view;
        PanelId panel;
    };
    struct OfLevel {
        std::unordered_map<PanelId, ViewId> drawn;
        std::map<GraphId, std::vector<std::optional<Home>>> members;
    };

    std::optional<Home> find(const OfLevel& level, PanelId panel, const PageSubject& subject) const;

    const Model& model_;
    std::array<OfLevel, 2> levels_;
};

}  // namespace netloupe::html
