#include "core/analysis/shapes/joining.h"

#include <algorithm>

#include "core/analysis/shapes/shape_arithmetic.h"

namespace netloupe::shapes {
namespace {

Fact withNewAxis(Fact part, std::int64_t axis) {
    const Fact original = part;
    if (part.shape) {
        part.shape->insert(part.shape->begin() + axisIn(axis, part.shape->size() + 1), 1);
        part.takeElementsOf(original);
    }
    return part;
}

}  // namespace

void joinParts(Fact& result, Facts parts, std::int64_t givenAxis, bool onNewAxis) {
    if (onNewAxis) {
        std::ranges::for_each(parts, [&](Fact& part) { part = withNewAxis(part, givenAxis); });
    }
    // Some runtimes let an empty part have any shape.
    const auto isEmpty = [](const Fact& part) {
        return part.shape && std::ranges::any_of(*part.shape, [](const Extent& size) { return size.number() == 0; });
    };
    auto pattern = std::ranges::find_if(parts, [&](const Fact& part) { return part.shape && !isEmpty(part); });
    if (pattern == parts.end()) {
        pattern = std::ranges::find_if(parts, [](const Fact& part) { return part.shape.has_value(); });
    }
    need(pattern != parts.end());
    Extents shape = *pattern->shape;
    const std::size_t axis = axisIn(givenAxis, shape.size());
    Extent total = 0;
    for (const Fact& part : parts) {
        if (result.dtype.name().empty()) {
            result.dtype = part.dtype;
        }
        if (!part.shape) {
            total = Extent();
            continue;
        }
        if (part.shape->size() != shape.size() && isEmpty(part)) {
            continue;
        }
        need(part.shape->size() == shape.size());
        for (std::size_t i = 0; i < shape.size() && !isEmpty(part); ++i) {
            if (i != axis) {
                shape[i] = unify(shape[i], (*part.shape)[i]);
            }
        }
        total = total + (*part.shape)[axis];
    }
    shape[axis] = total;
    result.shape = shape;
    if (!result.smallShape() || std::ranges::none_of(parts, &Fact::mayHaveElements)) {
        return;
    }
    std::erase_if(parts, isEmpty);
    result.computeElements([&](auto at) {
        Integers position(at.begin(), at.end());
        for (const Fact& part : parts) {
            const std::int64_t size = numberIn((*part.shape)[axis]);
            if (position[axis] < size) {
                return part.elements() != nullptr ? (*part.elements())[offsetOf(position, *part.shape)] : Element();
            }
            position[axis] -= size;
        }
        return Element();
    });
}

Facts partsOf(const Fact& whole, std::size_t axis, const Extents& sizes, bool dropsAxis) {
    Facts parts;
    Extent start = 0;
    for (const Extent& size : sizes) {
        Fact& part = parts.emplace_back(whole);
        part.forgetElements();
        (*part.shape)[axis] = size;
        if (whole.mayHaveElements() && Extent(0).isAtMost(start) && start.number() &&
            (start + size).isAtMost((*whole.shape)[axis]) && whole.elements() != nullptr) {
            part.computeElements([&](auto at) {
                Integers position(at.begin(), at.end());
                position[axis] += *start.number();
                return (*whole.elements())[offsetOf(position, *whole.shape)];
            });
        }
        if (dropsAxis) {
            part.shape->erase(part.shape->begin() + axis);
        }
        start = start + size;
    }
    return parts;
}

}  // namespace netloupe::shapes
