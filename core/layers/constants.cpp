#include "core/layers/constants.h"

#include <algorithm>

#include "core/layers/arithmetic.h"
#include "core/model/errors.h"
#include "core/model/parameters.h"
#include "core/tensor/elements.h"

namespace netloupe::layers {
namespace {

constexpr std::uint64_t mostNumbers = 8;
/// Exporters cast, unsqueeze or take the root of a constant, and no more.
constexpr int longestComputation = 5;

std::optional<Constants::Numbers> fewNumbersIn(const Tensor& tensor) {
    if (tensor.state != DataState::Present || tensor.elementCount() > mostNumbers ||
        tensor.dtype == ElementType::String) {
        return std::nullopt;
    }
    try {
        return allNumbers(tensor);
    } catch (const Error&) {
        return std::nullopt;
    }
}

bool keepsElements(OperatorKind kind) {
    return kind == OperatorKind::Identity || kind == OperatorKind::Cast || kind == OperatorKind::Reshape ||
           kind == OperatorKind::ChangeLayout;
}

}  // namespace

Constants::Constants(const Wiring& wiring, const Progress& progress)
    : wiring_(wiring), graph_(wiring.graph()), progress_(progress), weights_(wiring.model(), progress.stop) {}

std::optional<Constants::Numbers> Constants::computedNumbers(ValueId value, int depth) {
    if (!wiring_.isConstant(value) || depth > longestComputation) {
        return std::nullopt;
    }
    if (const Value& definition = wiring_.model().definitionOf(graph_[value]); definition.tensor) {
        return definition.details->quantization ? std::nullopt : fewNumbersIn(*definition.tensor);
    }
    const Node& node = graph_[graph_[value].producer];
    const OperatorKind kind = wiring_.kindOf(graph_[value].producer);
    std::optional<Numbers> left = computedNumbers(node.input(0), depth + 1);
    if (!left || keepsElements(kind)) {
        return left;
    }
    const std::optional<Numbers> right = arityOf(kind) == 2 ? computedNumbers(node.input(1), depth + 1) : left;
    if (arityOf(kind) == 0 || !right || left->size() != 1 || right->size() != 1) {
        return std::nullopt;
    }
    return Numbers{applyArithmetic(kind, left->front(), right->front())};
}

std::optional<Constants::Numbers> Constants::numbersOf(NodeId user, ValueId value) {
    if (!wiring_.isConstant(value)) {
        return std::nullopt;
    }
    const Node& node = graph_[user];
    if (std::optional<Numbers> plain = hasTrait(node, Trait::Quantized) ? std::nullopt : computedNumbers(value, 0)) {
        return plain;
    }
    if (const std::optional<Sizes> sizes = sizesOf(value); !sizes || elementCountOf(*sizes) > mostNumbers) {
        return std::nullopt;
    }
    const std::size_t position = std::ranges::find(node.inputs, value) - node.inputs.begin();
    const std::optional<LogicalWeight> real = weights_.weightAt(Place::of(wiring_.graphId(), user), position);
    return real && real->problem.empty() ? fewNumbersIn(*real->values) : std::nullopt;
}

std::optional<double> Constants::scalarOf(NodeId user, ValueId value) {
    const std::optional<Numbers> numbers = numbersOf(user, value);
    return numbers && numbers->size() == 1 ? std::optional(numbers->front()) : std::nullopt;
}

std::optional<Constants::Numbers> Constants::argumentOf(NodeId node, InputRole role, std::string_view parameter) {
    const ValueId input = inputWithRole(graph_[node], role);
    return input != noValue ? numbersOf(node, input) : parameterOf(graph_[node], parameter);
}

const ValueType& Constants::typeOf(ValueId value) {
    const Value& definition = wiring_.model().definitionOf(graph_[value]);
    if (definition.type->shape) {
        return *definition.type;
    }
    if (!shapes_) {
        shapes_ = inferPlainShapes(wiring_.model(), progress_.stop);
    }
    return shapes_->typeOf(definition);
}

std::optional<std::int64_t> Constants::sizeOf(ValueId value, std::int64_t axis) {
    const std::int64_t rank = value != noValue ? rankOf(value).value_or(0) : 0;
    if (axis < -rank || axis >= rank) {
        return std::nullopt;
    }
    const Dimension& size = (*shapeOf(value))[axis < 0 ? axis + rank : axis];
    return size.isNumber() ? std::optional(size.size) : std::nullopt;
}

bool Constants::differAlong(ValueId one, ValueId other, std::int64_t axis) {
    const std::array sizes{sizeOf(one, axis), sizeOf(other, axis)};
    return sizes[0] && sizes[1] && sizes[0] != sizes[1];
}

std::optional<Constants::Sizes> Constants::sizesOf(ValueId constant) {
    // The usual steps keep the shape, which spares inferring it.
    for (int steps = 0; steps < longestComputation && !graph_[constant].type->shape; ++steps) {
        const NodeId producer = graph_[constant].producer;
        const OperatorKind kind = wiring_.kindOf(producer);
        const bool keepsShape = kind == OperatorKind::Identity || kind == OperatorKind::Cast ||
                                kind == OperatorKind::Dequantize || kind == OperatorKind::Quantize;
        if (!keepsShape || graph_[producer].input(0) == noValue) {
            break;
        }
        constant = graph_[producer].input(0);
    }
    const std::optional<Shape>& shape = shapeOf(constant);
    if (!shape || !std::ranges::all_of(*shape, &Dimension::isNumber)) {
        return std::nullopt;
    }
    Sizes sizes = sizesIn(*shape);
    return sizes;
}

std::optional<Constants::Sizes> Constants::longAxesOf(ValueId constant) {
    const std::optional<Sizes> sizes = wiring_.isConstant(constant) ? sizesOf(constant) : std::nullopt;
    if (!sizes) {
        return std::nullopt;
    }
    Sizes axes;
    for (std::int64_t axis = 0; axis < std::ssize(*sizes); ++axis) {
        if ((*sizes)[axis] != 1) {
            axes.push_back(axis - std::ssize(*sizes));
        }
    }
    return axes;
}

std::optional<std::int64_t> Constants::rankOf(ValueId value) {
    const std::optional<Shape>& shape = shapeOf(value);
    return shape ? std::optional(std::ssize(*shape)) : std::nullopt;
}

std::optional<Constants::Sizes> Constants::axesFromEnd(const Numbers& axes, ValueId subject) {
    Sizes counted;
    for (const double axis : axes) {
        const std::optional<std::int64_t> rank = axis >= 0 ? rankOf(subject) : 0;
        if (!rank || !(std::abs(axis) <= mostAxes)) {
            return std::nullopt;
        }
        counted.push_back(static_cast<std::int64_t>(axis) - *rank);
    }
    std::ranges::sort(counted);
    return counted;
}

}  // namespace netloupe::layers
