#pragma once

#include "core/analysis/recording.h"
#include "core/pairing/error_sums.h"
#include "core/pairing/layer_pairs.h"

namespace netloupe {

struct LayerComparison;

/// How the recorded result of a layer of the second model differs from that of the first.
struct ActivationError {
    /// The values that were compared.
    std::array<ValueId, 2> values{noValue, noValue};
    ErrorSums total;
    bool isRearranged = false;
    /// In dB: how far its SQNR is below that of its worst input, or below what its precision usually gives if that is
    /// less.
    double fall = 0;
    /// Why it was not compared. The rest then says nothing.
    std::string problem;
};

/// Gives an error to each pair whose results are both recorded. Throws only Cancelled.
void compareActivations(LayerComparison& comparison, const std::array<RecordingPtr, 2>& recordings,
                        const Progress& progress = {});

}  // namespace netloupe
