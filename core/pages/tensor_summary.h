#pragma once

#include "core/analysis/weights/weight_finder.h"
#include "core/model/progress.h"
#include "core/tensor/named_tensor.h"
#include "core/tensor/statistics.h"
#include "core/tensor/statistics_text.h"

namespace netloupe {

/// What can be told of a tensor without its elements.
struct TensorSummary {
    /// How its real values were made of the stored ones. Empty if the figures are of those.
    std::string formula;
    LabelledTexts figures;
    Bins bins;
    /// Empty if no element is a finite number.
    std::vector<std::uint64_t> counts;
    /// Why there are no figures, or why they are of the stored codes.
    std::string problem;
};

/// Of the real values, where the model or the subject says which those are. Throws only Cancelled.
TensorSummary summarizeTensor(const NamedTensor& subject, WeightFinder& finder, const Progress& progress = {});

}  // namespace netloupe
