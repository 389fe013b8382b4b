#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/model/ids.h"
#include "core/model/value_type.h"

namespace netloupe {

/// Measured times of a model's nodes, as means over the runs of a trace.
class Profile {
public:
    /// Of the outermost kernels, which include the time of their subgraphs. Those without a node are ones that the
    /// runtime has added, or has fused under a name of its own.
    double matchedMicroseconds = 0;
    double unmatchedMicroseconds = 0;
    std::size_t runs = 0;

    void add(Place node, double microseconds);
    /// Nothing for a node that was not measured.
    std::optional<double> microsecondsOf(Place node) const;
    bool isEmpty() const { return microseconds_.empty(); }

    void addShape(Place value, Shape shape);
    /// The shape that a value had in the first run; null if it was not recorded.
    const Shape* shapeOf(Place value) const;

    /// How much of the time has found its node.
    std::string summary() const;

private:
    /// By graph and node.
    std::vector<std::vector<std::optional<double>>> microseconds_;
    std::map<std::pair<GraphId, ValueId>, Shape> shapes_;
};

}  // namespace netloupe
