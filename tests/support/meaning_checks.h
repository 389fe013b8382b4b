#pragma once

#include <string>
#include <vector>

#include "core/model/model.h"

namespace netloupe::test {

/// How the kinds, roles and weight axes of the tables fit a model's own shapes, dtypes and values.
struct MeaningReport {
    std::size_t nodes = 0;
    /// The type of each node that has no kind. A call of one of the model's functions needs none.
    std::vector<std::string> withoutKind;
    /// The type of each convolution or product whose weight has a shape, but no known order of axes.
    std::vector<std::string> withoutAxes;
    /// Those whose axes could be set against the shapes around them.
    std::size_t weightsChecked = 0;
    std::vector<std::string> contradictions;
};

MeaningReport checkMeanings(const Model& model);

}  // namespace netloupe::test
