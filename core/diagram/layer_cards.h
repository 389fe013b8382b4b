#pragma once

#include <mutex>

#include <tsl/robin_map.h>

#include "core/diagram/card_text.h"
#include "core/layers/layer_facts.h"

namespace netloupe {

/// Decides what the card of a layer says.
class LayerCards {
public:
    LayerCards(const Model& model, GraphId graph, const Layers& layers, const ShapesPtr& shapes,
               const Progress& progress);

    /// Gives a layer's card or frame its text. `isFolded` tells which inputs have no edge.
    void write(Box& box, LayerFacts& facts, const CardText& text, const std::function<bool(ValueId)>& isFolded) const;

private:
    struct Description {
        std::string precision;
        /// Of its weights, if it has products.
        std::string weightPrecision;
    };

    static Description describe(const LayerFacts& facts, LayerId id, std::span<const LayerWeight> weights);
    std::string unusualPrecisionOf(const Description& description) const;
    bool isAloneInScope(LayerId id) const;
    void countLayersInScopes() const;

    const Graph& graph_;
    const Layers& layers_;
    /// Those directly in it, and in the modules directly in it.
    mutable tsl::robin_map<std::string_view, std::size_t> layersInScope_;
    mutable std::once_flag areCounted_;
    std::string usualPrecision_;
    std::string usualWeightPrecision_;
};

}  // namespace netloupe
