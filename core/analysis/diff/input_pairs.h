#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/node.h"

namespace netloupe {

/// Inputs of two matched nodes that stand for each other.
struct InputPair {
    /// Past the last input of a node that has no such input.
    std::array<std::size_t, 2> positions{};
    std::string label;
};

/// By position or, if the operators differ, by role: a bias is not compared with the scale that has taken its place.
std::vector<InputPair> pairInputs(const Node& one, const Node& other);

/// The port's name, or else such as "input 2".
std::string portLabelOr(std::span<const Port> ports, std::string_view noun, std::size_t position);

}  // namespace netloupe
