#include "core/analysis/shapes/fact.h"

#include <algorithm>
#include <cmath>

#include "core/tensor/elements.h"

namespace netloupe::shapes {
namespace {

Element elementFor(const Scalar& scalar) {
    return std::visit(
        []<class Number>(const Number& number) {
            if constexpr (std::is_floating_point_v<Number>) {
                return Element::ofReal(number);
            } else if constexpr (std::is_integral_v<Number>) {
                const auto whole = static_cast<std::int64_t>(number);
                return std::is_signed_v<Number> || whole >= 0 ? Element::of(whole) : Element();
            } else {
                return Element();
            }
        },
        scalar);
}

}  // namespace

Element Element::of(const Extent& whole) {
    return {whole, whole.number() ? std::optional(static_cast<double>(*whole.number())) : std::nullopt};
}

Element Element::ofReal(double real) {
    return {std::abs(real) < 0x1p62 && real == std::floor(real) ? static_cast<std::int64_t>(real) : Extent(), real};
}

Fact Fact::of(const TensorPtr& tensor) {
    Fact fact;
    fact.dtype = tensor->dtype;
    if (tensor->shape.size() <= mostAxes) {
        std::ranges::transform(tensor->shape, fact.shape.emplace(tensor->shape.size()).begin(),
                               [](std::int64_t size) { return size < 0 ? Extent() : size; });
    }
    if (tensor->state == DataState::Present && fact.smallShape()) {
        fact.stored_ = tensor;
    }
    return fact;
}

std::optional<std::vector<std::int64_t>> Fact::smallShape() const {
    if (!shape || productOf(*shape).number().value_or(INT64_MAX) > std::int64_t{mostElements}) {
        return std::nullopt;
    }
    std::vector<std::int64_t> sizes;
    sizes.reserve(shape->size());
    for (const Extent& size : *shape) {
        if (static_cast<std::uint64_t>(size.number().value_or(-1)) > mostElements) {
            return std::nullopt;
        }
        sizes.push_back(*size.number());
    }
    return sizes;
}

const Elements* Fact::elements() const {
    if (const TensorPtr tensor = std::move(stored_)) {
        try {
            Elements read;
            std::ranges::transform(leadingScalars(*tensor, mostElements), std::back_inserter(read), elementFor);
            elements_ = std::make_shared<const Elements>(std::move(read));
        } catch (const Error&) {
            // What depends on a damaged constant stays unknown.
        }
    }
    return elements_.get();
}

void Fact::setElements(Elements elements) {
    forgetElements();
    if (smallShape() && productOf(*shape).number() == std::ssize(elements)) {
        elements_ = std::make_shared<const Elements>(std::move(elements));
    }
}

void Fact::takeElementsOf(const Fact& other) {
    const bool fits = other.mayHaveElements() && smallShape() && productOf(*shape).equals(productOf(*other.shape));
    elements_ = fits ? other.elements_ : nullptr;
    stored_ = fits ? other.stored_ : nullptr;
}

void Fact::computeElements(const std::function<Element(std::span<const std::int64_t>)>& at) {
    const std::optional<std::vector<std::int64_t>> sizes = smallShape();
    if (!sizes) {
        return;
    }
    Elements computed(*productOf(*shape).number());
    std::vector<std::int64_t> position(sizes->size());
    for (Element& element : computed) {
        element = at(position);
        for (std::size_t axis = position.size(); axis-- > 0 && ++position[axis] == (*sizes)[axis];) {
            position[axis] = 0;
        }
    }
    setElements(std::move(computed));
}

ValueType Fact::type() const {
    if (isSequence) {
        return {{}, {}, dtype.name().empty() ? "" : "sequence<" + std::string(dtype.name()) + '>'};
    }
    ValueType type{dtype, {}, {}};
    if (shape) {
        std::ranges::transform(*shape, type.shape.emplace(shape->size()).begin(), &Extent::dimension);
    }
    return type;
}

Fact commonTo(const Fact& one, const Fact& other) {
    Fact common;
    common.dtype = one.dtype == other.dtype ? one.dtype : DataType();
    common.order = one.order;
    common.isResized = one.isResized || other.isResized;
    common.isSequence = one.isSequence || other.isSequence;
    if (one.shape && other.shape && one.shape->size() == other.shape->size()) {
        std::ranges::transform(
            *one.shape, *other.shape, std::back_inserter(common.shape.emplace()),
            [](const Extent& size, const Extent& next) { return size.equals(next) ? size : Extent(); });
    }
    return common;
}

std::size_t offsetOf(std::span<const std::int64_t> position, const Extents& shape) {
    std::size_t offset = 0;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        const std::int64_t size = shape[axis].number().value_or(1);
        offset = offset * size + (size == 1 ? 0 : position[position.size() - shape.size() + axis]);
    }
    return offset;
}

Elements elementsOf(const Extents& numbers) {
    Elements elements(numbers.size());
    std::ranges::transform(numbers, elements.begin(), Element::of);
    return elements;
}

}  // namespace netloupe::shapes
