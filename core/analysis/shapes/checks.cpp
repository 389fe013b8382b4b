#include "core/analysis/shapes/checks.h"

#include <fmt/format.h>

namespace netloupe::shapes {

void need(bool condition) {
    if (!condition) {
        throw Undetermined();
    }
}

const Extents& shapeIn(const Fact& fact) {
    need(fact.shape.has_value());
    return *fact.shape;
}

std::int64_t numberIn(const Extent& extent) {
    need(extent.number().has_value());
    return *extent.number();
}

std::size_t axisIn(std::int64_t axis, std::size_t rank) {
    const auto count = static_cast<std::int64_t>(rank);
    if (axis < -count || axis >= count) {
        throw Mismatch{fmt::format("there is no axis {} in a tensor of rank {}", axis, rank)};
    }
    return axis < 0 ? axis + count : axis;
}

}  // namespace netloupe::shapes
