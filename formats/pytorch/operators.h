#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/model/node.h"

namespace netloupe::pytorch {

/// Gives the node its row of the table, its category and its shown type. Its ports stay as they are.
void describeOperator(Node& node, std::string_view space, std::string_view name);

/// What a call passes in one place. Null fits any.
enum class ArgumentKind : std::uint8_t { Null, Tensor, Tensors, List, Plain };

/// For arguments that come by position: their names in the form of the operator that they fit best, or else "arg0" on.
std::vector<std::string> argumentNames(std::string_view space, std::string_view name,
                                       std::span<const ArgumentKind> kinds);

}  // namespace netloupe::pytorch
