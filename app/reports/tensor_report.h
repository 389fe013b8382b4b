#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "core/model/progress.h"
#include "core/model/tensor.h"

namespace netloupe {

/// What the command `tensor` shows of one value.
struct TensorReport {
    /// One way in which the model reads it.
    struct Reading {
        std::string formula;
        std::string users;
        /// Null unless they are to be shown.
        TensorPtr values;
    };

    std::string name;
    /// As it is stored. It is shown if no reading is.
    TensorPtr tensor;
    std::vector<Reading> readings;
    /// Of each scan for statistics.
    Progress progress;

    /// The first that is shown.
    const Tensor& shown() const;
};

// Both read all that they show for its statistics, and throw Error if they cannot.

void writeTensorText(std::ostream& out, const TensorReport& report);

/// docs/command-line.md describes it.
void writeTensorJson(std::ostream& out, const TensorReport& report);

}  // namespace netloupe
