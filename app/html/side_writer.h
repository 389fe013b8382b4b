#pragma once

#include "app/html/page_options.h"
#include "app/html/view_writer.h"

namespace netloupe::html {

struct Colouring {
    std::string name;
    Tinter tinter;
};

/// Writes all that a page holds of one model: first its views, and then its panels.
class SideWriter {
public:
    /// The `own` colourings are numbered from 1, before those that every model has.
    SideWriter(const Content& content, const std::vector<Colouring>& own, const SceneMaker& maker,
               const Options& options);

    void writeViews(const Progress& progress);
    /// Of the node or value, or of the layer that has the node. Nothing if there is no room.
    std::optional<PanelId> addPanel(const Place& place, bool asLayer);
    std::optional<PanelId> findPanel(const Place& place, bool asLayer) const;
    const PanelList& panels() const { return panels_; }
    /// The stores of its views, sketches, panels, tensors and search list.
    Json finishStores(const Progress& progress);
    /// What the script needs at once. It follows finishStores.
    Json header() const;
    /// Empty unless the model is too large for one page.
    std::string shortfall() const;

private:
    void writeGraph(GraphId graph, Detail detail, const Progress& progress);
    void writeScene(const ScenePtr& scene, const Progress& progress);
    void addAllPlaces();
    PageSubject subjectAt(const Place& place, bool asLayer) const;

    const Content& content_;
    const Model& model_;
    const SceneMaker& maker_;
    const Options& options_;
    std::vector<Colouring> colourings_;
    std::size_t firstColouring_;
    Coverage coverage_;
    PanelList panels_;
    Homes homes_;
    ViewWriter views_;
    /// By graph and level.
    std::vector<std::array<std::optional<ViewId>, 2>> topViews_;
    /// By graph. Null unless its layers are drawn.
    std::vector<LayersPtr> layers_;
};

}  // namespace netloupe::html
