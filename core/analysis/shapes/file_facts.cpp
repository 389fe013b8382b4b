#include "core/analysis/shapes/file_facts.h"

#include <algorithm>

namespace netloupe::shapes {
namespace {

bool contradicts(const Shape& stored, const Extents& found) {
    return !std::ranges::equal(stored, found, [](const Dimension& dimension, const Extent& size) {
        return !dimension.isNumber() || size.number().value_or(dimension.size) == dimension.size;
    });
}

}  // namespace

FileFacts::FileFacts(const Model& model, const InputSizes& sizes) : symbols_(sizes.symbols) {
    for (const auto& [name, shape] : sizes.inputs) {
        for (const Place& place : inputsNamed(model, name)) {
            const Value& input = model[place.graph][place.value];
            given_[&input] = shape;
            const Shape stored = input.type->shape.value_or(Shape());
            for (std::size_t axis = 0; stored.size() == shape.size() && axis < shape.size(); ++axis) {
                if (shape[axis].isNumber() && !stored[axis].symbol.empty()) {
                    symbols_.emplace(stored[axis].symbol, shape[axis].size);
                }
            }
        }
    }
}

Extent FileFacts::extentOf(const Dimension& dimension) const {
    // Some exporters write "?" or "None" for every unknown size, which does not make them equal.
    if (dimension.isNumber() || dimension.symbol.empty() || dimension.symbol == "?" || dimension.symbol == "None") {
        return dimension.isNumber() ? dimension.size : Extent();
    }
    const auto found = symbols_.find(dimension.symbol);
    return found != symbols_.end() ? found->second : Extent::symbol(dimension.symbol);
}

Fact FileFacts::factOf(const Value& value) const {
    if (value.tensor) {
        return Fact::of(value.tensor);
    }
    Fact fact;
    fact.dtype = value.type->dtype;
    fact.isSequence = value.type->composite.starts_with("sequence");
    const auto given = given_.find(&value);
    const std::optional<Shape>& stored = value.type->shape;
    const Shape* shape = stored ? &*stored : nullptr;
    if (given != given_.end()) {
        shape = &given->second;
    }
    if (shape != nullptr && shape->size() <= mostAxes) {
        Extents& sizes = fact.shape.emplace(shape->size());
        std::ranges::transform(*shape, sizes.begin(), [&](const Dimension& dimension) { return extentOf(dimension); });
        fact.isResized = given != given_.end() && stored &&
                         !std::ranges::equal(*stored, *shape, [](const Dimension& before, const Dimension& now) {
                             return !before.isNumber() || before == now;
                         });
    }
    return fact;
}

bool FileFacts::complete(Fact& fact, const Value& value) {
    if (!value.type->dtype.name().empty() && value.type->dtype != fact.dtype) {
        fact.dtype = value.type->dtype;
        fact.forgetElements();
    }
    const bool holds = value.type->shape && value.type->shape->size() <= mostAxes && !fact.isResized;
    const bool agrees = !holds || !fact.shape || !contradicts(*value.type->shape, *fact.shape);
    if (holds && agrees) {
        const Shape& stored = *value.type->shape;
        Extents& shape = fact.shape ? *fact.shape : fact.shape.emplace(stored.size());
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            if (stored[axis].isNumber() || (!shape[axis].isNamed() && extentOf(stored[axis]).isKnown())) {
                shape[axis] = extentOf(stored[axis]);
            }
        }
    }
    for (Extent& size : fact.shape ? std::span(*fact.shape) : std::span<Extent>()) {
        size = size.isKnown() ? size : Extent::nameless(namelessCount_++);
    }
    return agrees;
}

ValueType FileFacts::shownType(const Value& value, const Fact& fact) const {
    const ValueType& stored = *value.type;
    if (!stored.composite.empty() || value.tensor || (fact.isSequence && stored.shape)) {
        return stored;
    }
    ValueType type = fact.type();
    type.dtype = stored.dtype.name().empty() ? type.dtype : stored.dtype;
    if (!stored.shape || fact.isResized) {
        return type;
    }
    if (!fact.shape || contradicts(*stored.shape, *fact.shape)) {
        // The file's word stands, unless the user has asked what other sizes give.
        type.shape = fact.shape && (!symbols_.empty() || !given_.empty()) ? type.shape : stored.shape;
        return type;
    }
    for (std::size_t axis = 0; axis < stored.shape->size(); ++axis) {
        const Dimension& dimension = (*stored.shape)[axis];
        if (Dimension& shown = (*type.shape)[axis]; !shown.isNumber() && dimension != Dimension()) {
            shown = dimension;
        }
    }
    return type;
}

}  // namespace netloupe::shapes
