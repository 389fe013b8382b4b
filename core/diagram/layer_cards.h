#pragma once

#include <unordered_map>

#include "core/diagram/card_text.h"
#include "core/layers/layer_facts.h"

namespace netloupe {

/// Decides what the card of a layer says.
class LayerCards {
public:
    LayerCards(const Model& model, GraphId graph, const Layers& layers, const ShapesPtr& shapes,
               const Progress& progress);

    /// `isFolded` tells which inputs have no edge.
    Box cardOf(LayerId id, const CardText& text, const std::function<bool(ValueId)>& isFolded) const;
    /// For a layer that is open.
    Box frameOf(LayerId id) const;

private:
    struct Description {
        std::string title;
        std::string precision;
        /// Of its weights, if it has products.
        std::string weightPrecision;
    };

    std::string unusualPrecisionOf(const Description& description) const;

    const Graph& graph_;
    const Layers& layers_;
    std::vector<Description> descriptions_;
    /// Those directly in it, and in the modules directly in it.
    std::unordered_map<std::string_view, std::size_t> layersInScope_;
    std::string usualPrecision_;
    std::string usualWeightPrecision_;
};

}  // namespace netloupe
