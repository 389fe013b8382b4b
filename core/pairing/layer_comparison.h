#pragma once

#include "core/pairing/weight_errors.h"
#include "core/text/display_text.h"

namespace netloupe {

/// A model set against its conversion, layer by layer.
struct LayerComparison {
    struct Entry : LayerPair {
        std::vector<WeightError> weights;

        /// The one with the lowest SQNR; null if none was compared.
        const WeightError* worstWeight() const;
    };

    Sides sides;
    /// In the first model's order.
    std::vector<Entry> entries;

    /// Those whose weights differ, the worst first.
    std::vector<const Entry*> worstFirst() const;
    /// What was paired, fused, inserted, quantised and left in float.
    LabelledTexts summary() const;
};

/// Throws only Cancelled.
LayerComparison compareLayers(const std::array<FindingsPtr, 2>& models, const std::array<GraphId, 2>& graphs,
                              const Progress& progress = {});

}  // namespace netloupe
