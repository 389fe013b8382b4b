#include "core/analysis/shapes/checks.h"

#include <numeric>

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

Extent fromStart(const Extent& index, const Extent& size) {
    return index.isAtMost(-1) ? index + size : index;
}

Integers axesFrom(std::size_t first, std::size_t count) {
    Integers axes(count);
    std::iota(axes.begin(), axes.end(), first);
    return axes;
}

Extent agreed(const Extent& one, const Extent& other) {
    if (one.number() && other.number() && one.number() != other.number()) {
        throw Mismatch{fmt::format("the sizes {} and {} must be equal", *one.number(), *other.number())};
    }
    if (one.number() || !other.isKnown()) {
        return one;
    }
    return one.isNamed() && !other.number() ? one : other;
}

Extents broadcastOf(const Extents& one, const Extents& other) {
    Extents result = one.size() >= other.size() ? one : other;
    const Extents& shorter = one.size() >= other.size() ? other : one;
    for (std::size_t i = 0; i < shorter.size(); ++i) {
        Extent& size = result[result.size() - shorter.size() + i];
        if (size.number() == 1 || shorter[i].number() == 1) {
            size = size.number() == 1 ? shorter[i] : size;
        } else if (size.number() || shorter[i].number()) {
            size = agreed(size, shorter[i]);
        } else if (!size.equals(shorter[i])) {
            size = maximum(size, shorter[i]);
        }
    }
    return result;
}

}  // namespace netloupe::shapes
