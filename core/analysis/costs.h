#pragma once

#include <array>

#include "core/analysis/profile.h"
#include "core/analysis/shapes/shapes.h"

namespace netloupe {

/// Of a node, or a sum over nodes. docs/analysis.md says how each is counted.
struct Cost {
    std::uint64_t nodes = 0;
    std::uint64_t parameters = 0;
    std::uint64_t weightBytes = 0;
    std::uint64_t macs = 0;
    std::uint64_t activationBytes = 0;
    double microseconds = 0;
    /// The nodes that are missing from those sums, and the ones that a profile has measured.
    std::uint64_t withoutMacs = 0;
    std::uint64_t withoutActivations = 0;
    std::uint64_t timed = 0;

    Cost& operator+=(const Cost& other);
};

enum class Measure : std::uint8_t { Parameters, WeightBytes, Macs, ActivationBytes, Time };
inline constexpr auto measureNames =
    std::to_array<std::string_view>({"parameters", "weight bytes", "MACs", "activation bytes", "time"});

double amountOf(const Cost& cost, Measure measure);
/// How many of the nodes are missing from the amount.
std::uint64_t uncountedIn(const Cost& cost, Measure measure);

/// By graph and member: by node, or by tensor where there are only weights.
using Costs = std::vector<std::vector<Cost>>;

Costs countCosts(const Model& model, const Shapes& shapes, const Profile* profile = nullptr);
Cost totalOf(std::span<const Cost> costs);
Cost costOf(const Tensor& tensor);

}  // namespace netloupe
