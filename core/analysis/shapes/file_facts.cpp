#include "core/analysis/shapes/file_facts.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/shapes/size_names.h"

namespace netloupe::shapes {
namespace {

bool contradicts(const Shape& stored, const Extents& found) {
    return !std::ranges::equal(stored, found, [](const Dimension& dimension, const Extent& size) {
        return !dimension.isNumber() || size.number().value_or(dimension.size) == dimension.size;
    });
}

}  // namespace

FileFacts::FileFacts(const Model& model, const InputSizes& sizes, const Profile* profile)
    : model_(model), profile_(sizes.empty() ? profile : nullptr), symbols_(sizes.symbols) {
    for (const auto& [name, shape] : sizes.inputs) {
        for (const Place& place : inputsNamed(model, name)) {
            give(model[place.graph][place.value], shape);
        }
    }
    for (const Place& place : profile_ != nullptr ? modelInputs(model) : std::vector<Place>()) {
        if (const Shape* recorded = profile_->shapeOf(place)) {
            give(model[place.graph][place.value], *recorded);
        }
    }
    namedSizes_ = NamedSizes(symbols_);
}

void FileFacts::give(const Value& input, const Shape& shape) {
    given_[&input] = shape;
    const Shape stored = input.type->shape.value_or(Shape());
    for (std::size_t axis = 0; stored.size() == shape.size() && axis < shape.size(); ++axis) {
        if (shape[axis].isNumber() && !stored[axis].symbol.empty()) {
            symbols_.emplace(stored[axis].symbol, shape[axis].size);
        }
    }
}

Extent FileFacts::extentOf(const Dimension& dimension) const {
    if (dimension.isNumber() || meansUnknown(dimension.symbol)) {
        return dimension.isNumber() ? dimension.size : Extent();
    }
    return namedSizes_.extentOf(dimension.symbol);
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

void FileFacts::fillFrom(const Shape& known, Fact& fact, bool takesPlaceholders) const {
    Extents& shape = fact.shape ? *fact.shape : fact.shape.emplace(known.size());
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        const bool isWanted = !shape[axis].isNamed() && (takesPlaceholders || !isPlaceholderName(known[axis].symbol));
        if (shape[axis].number() || (!isWanted && !known[axis].isNumber() && symbols_.empty())) {
            continue;
        }
        if (Extent size = extentOf(known[axis]); size.number() || (isWanted && size.isKnown())) {
            shape[axis] = std::move(size);
        }
    }
}

bool FileFacts::complete(Fact& fact, const Place& place, bool takesPlaceholders) const {
    const Value& value = model_[place.graph][place.value];
    if (!value.type->dtype.name().empty() && value.type->dtype != fact.dtype) {
        fact.dtype = value.type->dtype;
        fact.forgetElements();
    }
    const auto fits = [&](const Shape& shape) { return !fact.shape || !contradicts(shape, *fact.shape); };
    if (const Shape* recorded = profile_ != nullptr ? profile_->shapeOf(place) : nullptr;
        recorded != nullptr && fits(*recorded)) {
        fillFrom(*recorded, fact, false);
    }
    const std::optional<Shape>& stored = value.type->shape;
    if (!stored || stored->size() > mostAxes || fact.isResized) {
        return true;
    }
    const bool agrees = fits(*stored);
    if (agrees && !fact.dependsOnBranch) {
        fillFrom(*stored, fact, takesPlaceholders);
    }
    return agrees;
}

std::vector<std::string> FileFacts::nameUnknownSizes(Fact& fact, const std::string& stem) const {
    std::vector<std::string> names;
    for (std::size_t axis = 0; fact.shape && axis < fact.shape->size(); ++axis) {
        if (Extent& size = (*fact.shape)[axis]; !size.isKnown()) {
            names.push_back(fact.shape->size() > 1 ? fmt::format("{}_{}", stem, axis) : stem);
            const auto given = symbols_.find(names.back());
            size = given != symbols_.end() ? given->second : Extent::symbol(names.back(), 0);
        }
    }
    return names;
}

void FileFacts::identifyUnknownSizes(Fact& fact) {
    for (Extent& size : fact.shape ? std::span(*fact.shape) : std::span<Extent>()) {
        if (!size.isKnown()) {
            size = Extent::nameless(namelessCount_++);
        }
    }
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
        Dimension& shown = (*type.shape)[axis];
        const bool saysLittle =
            !dimension.isNumber() && (meansUnknown(dimension.symbol) || isPlaceholderName(dimension.symbol));
        if (!shown.isNumber() && (shown.symbol.empty() || !saysLittle)) {
            shown = dimension;
        }
    }
    return type;
}

std::optional<Shape> FileFacts::overruledShape(const ValueType& shown, const Fact& fact) const {
    if (!shown.shape || !fact.shape || fact.isSequence) {
        return std::nullopt;
    }
    const auto saysTheSame = [&](const Dimension& dimension, const Extent& size) {
        return !size.isNamed() || size.dimension() == dimension || size.equals(extentOf(dimension));
    };
    return std::ranges::equal(*shown.shape, *fact.shape, saysTheSame) ? std::nullopt : fact.type().shape;
}

}  // namespace netloupe::shapes
