#pragma once

#include "formats/pytorch/script_symbol.h"

namespace netloupe::pytorch {

/// What the operator gives, where its arguments decide that already.
std::optional<Symbol> folded(std::string_view name, std::span<const Symbol> arguments);

}  // namespace netloupe::pytorch
