#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/model/node.h"

namespace netloupe {

/// The numbers of one of the node's parameters, by the name that all formats share, such as "strides". They come from
/// its attributes, or else from its table's default. Nothing if neither has numbers, or it has over a few dozen.
std::optional<std::vector<double>> parameterOf(const Node& node, std::string_view name);

/// The same for a parameter that is one number.
std::optional<double> scalarParameterOf(const Node& node, std::string_view name);

}  // namespace netloupe
