#pragma once

#include <deque>

#include "app/html/drawing.h"
#include "app/html/homes.h"
#include "app/html/record_store.h"
#include "app/render/scene_maker.h"

namespace netloupe::html {

/// Lays out and draws the views of one model. The script lays nothing out, so each closed group and each layer has a
/// view of its own, which shows its inside.
class ViewWriter {
public:
    /// `workLimit` is the sum, over all views, of the members of their graphs. A tinter may be empty.
    ViewWriter(const SceneMaker& maker, std::vector<Tinter> tinters, PanelList& panels, Homes& homes,
               std::size_t workLimit)
        : maker_(maker), tinters_(std::move(tinters)), panels_(panels), homes_(homes), workLeft_(workLimit) {}

    /// Writes the view of a graph and, as far as there is room, those of all that can be opened from it.
    ViewId writeTree(const ScenePtr& top, const std::string& title, const Progress& progress);
    /// Counts a view as left out if there is no room for it.
    bool reserve(const Graph& graph);
    std::size_t leftOut() const { return leftOut_; }
    Json finishViews() { return store_.finish(); }
    Json finishSketches() { return sketches_.finish(); }
    Json finishPaints() const { return paints_.toJson(); }

private:
    struct Pending {
        ViewId id = 0;
        std::string title;
        PanelId panel = 0;
        std::optional<ViewId> parent;
        PageSubject inside;
    };

    SceneRequest requestFor(const PageSubject& inside) const;
    void write(const Pending& view, const Scene& scene);
    void describeBox(Json& item, const Pending& view, const Scene& scene, Index index);
    void describeEdge(Json& item, const Pending& view, const Scene& scene, Index index);
    std::optional<ViewId> viewInside(PanelId panel, const Pending& parent, const std::string& title);
    Level level() const { return top_->layers ? Level::Layers : Level::Operators; }

    const SceneMaker& maker_;
    std::vector<Tinter> tinters_;
    PanelList& panels_;
    Homes& homes_;
    std::size_t workLeft_;
    std::size_t leftOut_ = 0;

    ScenePtr top_;
    std::deque<Pending> pending_;
    std::unordered_map<PanelId, std::optional<ViewId>> insides_;
    ViewId count_ = 0;
    RecordStore store_;
    Paints paints_;
    Sketches sketches_;
};

}  // namespace netloupe::html
