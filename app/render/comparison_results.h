#pragma once

#include "app/render/tints.h"
#include "core/pages/comparison_listings.h"

namespace netloupe {

/// The ways in which two models can be set against each other.
enum class Viewpoint : std::uint8_t { Nodes, Drift, Layers, Activations };

/// All that the window or a page shows of two models. It never changes.
struct ComparisonResults {
    std::shared_ptr<const Comparison> nodes;
    /// Null if one model has only weights.
    std::shared_ptr<const LayerComparison> layers;
    Listing drift;
    PairListing weights;
    /// Empty unless both models have recordings.
    PairListing activations;
    /// By viewpoint and side.
    std::array<std::array<Tinter, 2>, 4> tinters;

    /// The one that says most about these two.
    Viewpoint bestViewpoint() const;
};

using ComparisonResultsPtr = std::shared_ptr<const ComparisonResults>;

/// What still holds of `earlier`, which may be null, is used again. Throws Cancelled.
ComparisonResults compareInEveryWay(const std::array<FindingsPtr, 2>& models,
                                    const std::array<RecordingPtr, 2>& recordings, const ComparisonResults* earlier,
                                    const Progress& progress);

}  // namespace netloupe
