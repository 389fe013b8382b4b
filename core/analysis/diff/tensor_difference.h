#pragma once

#include "core/model/graph.h"
#include "core/model/progress.h"

namespace netloupe {

/// How the real values of two tensors differ.
struct TensorDifference {
    bool differs = false;
    /// Absent where the elements cannot be set against each other. The last two leave out NaN and infinities.
    std::optional<double> largest;
    std::optional<double> rootMeanSquare;
    std::optional<double> cosine;
    /// Why they cannot.
    std::string problem;
};

/// Reads both once, in bounded memory. NaN equals NaN. Throws only Cancelled.
TensorDifference differenceOf(const Tensor& one, const Tensor& other, const Progress& progress = {});

}  // namespace netloupe
