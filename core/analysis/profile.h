#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/ids.h"

namespace netloupe {

/// Measured times of a model's nodes, as means over the runs of a trace.
class Profile {
public:
    /// Of kernels that the runtime has added, or has fused under a name of its own.
    double unmatchedMicroseconds = 0;
    std::size_t runs = 0;

    void add(Place node, double microseconds);
    /// Nothing for a node that was not measured.
    std::optional<double> microsecondsOf(Place node) const;
    bool isEmpty() const { return microseconds_.empty(); }

    /// How much of the time has found its node.
    std::string summary() const;

private:
    /// By graph and node.
    std::vector<std::vector<std::optional<double>>> microseconds_;
    double matchedMicroseconds_ = 0;
};

}  // namespace netloupe
