#pragma once

#include "core/analysis/weights/weight_finder.h"
#include "core/layers/wiring.h"

namespace netloupe::layers {

/// The numbers and sizes that patterns check. Whatever cannot be read is unknown, so that its pattern does not match.
class Constants {
public:
    using Numbers = std::vector<double>;
    using Sizes = std::vector<std::int64_t>;

    Constants(const Wiring& wiring, const Progress& progress);

    /// The real numbers of a small constant that is an input of the node.
    std::optional<Numbers> numbersOf(NodeId user, ValueId value);
    std::optional<double> scalarOf(NodeId user, ValueId value);
    /// From the input with that role or, if the node has none, from the parameter of that name.
    std::optional<Numbers> argumentOf(NodeId node, InputRole role, std::string_view parameter);

    std::optional<Sizes> sizesOf(ValueId constant);
    /// Of a constant: the axes that are longer than 1, counted from the end as negative numbers.
    std::optional<Sizes> longAxesOf(ValueId constant);
    /// These may have to infer the shapes of the whole model first.
    std::optional<std::int64_t> rankOf(ValueId value);
    const ValueType& typeOf(ValueId value);
    /// A negative axis counts from the end. Nothing unless the size is a number.
    std::optional<std::int64_t> sizeOf(ValueId value, std::int64_t axis);
    /// Whether the two are known to have different sizes along the axis.
    bool differAlong(ValueId one, ValueId other, std::int64_t axis);
    /// Counted from the end, and ascending.
    std::optional<Sizes> axesFromEnd(const Numbers& axes, ValueId subject);
    /// Null if no pattern has needed them.
    const ShapesPtr& inferredShapes() const { return shapes_; }

private:
    std::optional<Numbers> computedNumbers(ValueId value, int depth);
    const std::optional<Shape>& shapeOf(ValueId value) { return typeOf(value).shape; }

    const Wiring& wiring_;
    const Graph& graph_;
    const Progress& progress_;
    WeightFinder weights_;
    ShapesPtr shapes_;
};

}  // namespace netloupe::layers
