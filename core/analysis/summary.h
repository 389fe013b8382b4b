#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/model/model.h"

namespace netloupe {

struct OperatorCount {
    std::string type;
    Category category = Category::Other;
    std::size_t count = 0;
};

/// Totals over all graphs of a model. A tensor that several graphs share counts once.
struct Summary {
    std::size_t nodes = 0;
    std::size_t tensors = 0;
    std::uint64_t parameters = 0;
    std::uint64_t storedBytes = 0;
    /// By shown type, commonest first.
    std::vector<OperatorCount> operators;
    /// The float type that holds the most parameters. Cards name a weight's type only where it differs.
    ElementType usualType = ElementType::Float32;
};

/// By shown type, commonest first. `chosen` picks some nodes of a single graph.
std::vector<OperatorCount> countOperators(std::span<const Graph> graphs, const std::vector<bool>* chosen = nullptr);

/// With `only`, the totals are those of that graph.
Summary summarize(const Model& model, std::optional<GraphId> only = {});
/// That of its Summary, found sooner.
ElementType usualTypeOf(const Model& model);

}  // namespace netloupe
