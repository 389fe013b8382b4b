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

Extents broadcastOf(const Extents& one, const Extents& other) {
    Extents result = one.size() >= other.size() ? one : other;
    const Extents& shorter = one.size() >= other.size() ? other : one;
    for (std::size_t i = 0; i < shorter.size(); ++i) {
        Extent& size = result[result.size() - shorter.size() + i];
        if (size.number() == 1 || shorter[i].number() == 1) {
            size = size.number() == 1 ? shorter[i] : size;
        } else if (size.number() || shorter[i].number()) {
            size = unify(size, shorter[i]);
        } else if (!size.equals(shorter[i])) {
            size = maximum(size, shorter[i]);
        }
    }
    return result;
}

}  // namespace netloupe::shapes
