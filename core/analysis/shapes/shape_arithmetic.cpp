#include "core/analysis/shapes/shape_arithmetic.h"

#include <numeric>

#include <fmt/format.h>

namespace netloupe::shapes {

Extent fromStart(const Extent& index, const Extent& size) {
    return index.isAtMost(-1) ? index + size : index;
}

Integers axesFrom(std::size_t first, std::size_t count) {
    Integers axes(count);
    std::iota(axes.begin(), axes.end(), first);
    return axes;
}

Extent unify(const Extent& one, const Extent& other) {
    if (one.number() && other.number() && one.number() != other.number()) {
        throw Mismatch{fmt::format("the sizes {} and {} must be equal", *one.number(), *other.number())};
    }
    if (one.number() || !other.isKnown()) {
        return one;
    }
    return one.isNamed() && !other.number() ? one : other;
}

Extents broadcastOf(Extents one, const Extents& other) {
    if (one.size() < other.size()) {
        return one.empty() ? other : broadcastOf(other, one);
    }
    for (std::size_t i = 0; i < other.size(); ++i) {
        Extent& size = one[one.size() - other.size() + i];
        // Most operands have one shape.
        if (size.isCopyOf(other[i])) {
            continue;
        }
        if (size.number() == 1 || other[i].number() == 1) {
            size = size.number() == 1 ? other[i] : size;
        } else if (size.number() || other[i].number()) {
            size = unify(size, other[i]);
        } else if (!size.equals(other[i])) {
            size = maximum(size, other[i]);
        }
    }
    return one;
}

}  // namespace netloupe::shapes
