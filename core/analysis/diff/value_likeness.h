#pragma once

#include <array>
#include <vector>

#include "core/analysis/diff/rearrangement.h"
#include "core/model/progress.h"

namespace netloupe {

struct LikeTensors {
    /// In the two lists.
    std::array<std::size_t, 2> positions{};
    Rearrangement rearrangement;
};

/// Pairs tensors of real numbers whose shapes fit and whose samples are far more alike than any others. Null ones are
/// left out. Throws only Cancelled.
std::vector<LikeTensors> pairByLikeness(const std::array<std::vector<TensorPtr>, 2>& tensors, const Progress& progress);

}  // namespace netloupe
