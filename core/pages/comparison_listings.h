#pragma once

#include "core/analysis/diff/comparison.h"
#include "core/pages/listing.h"
#include "core/pairing/layer_comparison.h"

namespace netloupe {

/// A listing of layers, whose rows each stand for an entry of the comparison.
struct PairListing : Listing {
    std::vector<const LayerComparison::Entry*> entries;
    /// How many rows, from the first, are ranked by their error.
    std::size_t ranked = 0;
};

/// Those whose weights differ, the worst first, and then all other layers.
PairListing weightErrorListing(const LayerComparison& comparison);

/// Those at which the SQNR falls, the farthest first, and then the others that are recorded. It plots the SQNR.
PairListing activationErrorListing(const LayerComparison& comparison);

/// The modules that have moved most come first.
Listing driftListing(const Comparison& comparison);

/// "frozen", "1.5%" or "not compared".
std::string driftText(const Drift& drift);

}  // namespace netloupe
