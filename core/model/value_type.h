#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/model/element_type.h"

namespace netloupe {

/// A number, a symbol such as "batch", or neither.
struct Dimension {
    /// Negative when it is not a known number, which is also how most formats write "unknown".
    std::int64_t size = -1;
    std::string symbol;

    bool isNumber() const { return size >= 0; }
    bool operator==(const Dimension&) const = default;
};

using Shape = std::vector<Dimension>;

struct ValueType {
    DataType dtype;
    /// Absent when even the rank is unknown; empty for a scalar.
    std::optional<Shape> shape;
    /// Set instead of the rest for what is no dense tensor, such as "sequence<map<int64,float32>>".
    std::string composite;

    bool isKnown() const { return shape || !dtype.name().empty() || !composite.empty(); }
    bool operator==(const ValueType&) const = default;
};

std::uint64_t hashOf(const ValueType& type);

Shape shapeOf(std::span<const std::int64_t> sizes);
/// Negative where a size is not a number.
std::vector<std::int64_t> sizesIn(const Shape& shape);

/// "batch×3×?×224", or "scalar".
std::string shapeText(const Shape& shape);

/// "float32[batch,3,?,224]"; empty if nothing is known.
std::string typeText(const ValueType& type);

}  // namespace netloupe
