#pragma once

#include <map>
#include <string>

#include "core/analysis/shapes/shapes.h"

namespace netloupe {

/// The labels of a graph's edges. Long names of sizes are abbreviated, but never so that two look alike.
class EdgeText {
public:
    EdgeText(const Graph& graph, const Shapes& shapes);

    /// The shape, or the type of what is no tensor. Empty if it is unknown.
    std::string labelOf(const Value& value) const;

private:
    std::string textOf(Shape shape) const;

    const Shapes& shapes_;
    /// For each symbol or expression.
    std::map<std::string, std::string> shortForms_;
};

}  // namespace netloupe
