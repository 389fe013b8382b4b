#pragma once

#include <optional>

#include "core/analysis/node_classes.h"
#include "core/diagram/edge_text.h"
#include "core/diagram/layer_cards.h"

namespace netloupe {

/// What takes a pass over a whole graph to work out, and holds whichever part of it is drawn. The model must outlive
/// it.
struct GraphSurvey {
    /// `drawnLayers` may be null.
    GraphSurvey(const Model& whole, GraphId id, ShapesPtr knownShapes, LayersPtr drawnLayers, const Progress& progress);

    const Model& model;
    GraphId graphId;
    const Graph& graph;
    ShapesPtr shapes;
    LayersPtr layers;
    /// Producers first.
    std::vector<NodeId> order;
    std::vector<NodeClass> classes;
    /// That of most weights, which cards leave unsaid.
    ElementType usualType;
    EdgeText edgeText;
    /// Only with layers.
    std::optional<LayerCards> layerCards;
};

}  // namespace netloupe
