#pragma once

#include "core/pairing/activation_errors.h"
#include "core/pairing/flattened_graph.h"
#include "core/pairing/weight_errors.h"
#include "core/text/display_text.h"

namespace netloupe {

/// A model set against its conversion, layer by layer.
struct LayerComparison {
    struct Entry : LayerPair {
        std::vector<WeightError> weights;
        /// Absent unless both results are recorded.
        std::optional<ActivationError> activation;

        /// The one with the lowest SQNR; null if none was compared.
        const WeightError* worstWeight() const;
        bool hasActivation() const { return activation && activation->problem.empty(); }
    };

    /// Their graphs have calls inlined, and `inlined` leads from there to the files.
    Sides sides;
    std::array<FlattenedGraph, 2> inlined;
    /// In the first model's order.
    std::vector<Entry> entries;
    /// By side and layer: the first entry that has it.
    std::array<std::vector<std::size_t>, 2> entryOfLayer;
    /// Null unless activations were compared.
    std::array<RecordingPtr, 2> recordings;

    /// Those whose weights differ, the worst first.
    std::vector<const Entry*> worstFirst() const;
    /// Those at which the SQNR of the activations falls, the farthest first.
    std::vector<const Entry*> steepestFirst() const;
    /// The main node of the entry's layer on that side, if it has one.
    std::optional<Place> placeOf(const Entry& entry, std::size_t side) const;
    /// Of the layer in which a node or value is drawn; null if there is none.
    const Entry* entryAt(const Place& place, std::size_t side) const;
    /// The main node of that layer's partner or, if it has none, of the nearest partner before it.
    std::optional<Place> partnerOf(const Place& place, std::size_t side) const;
    /// By the first model if it has the layer, and marked if the match is doubtful.
    std::string nameOf(const Entry& entry) const;
    /// What was paired, fused, inserted, quantised and left in float.
    LabelledTexts summary() const;
};

/// Throws only Cancelled.
LayerComparison compareLayers(const std::array<FindingsPtr, 2>& models, const std::array<GraphId, 2>& graphs,
                              const Progress& progress = {});

}  // namespace netloupe
