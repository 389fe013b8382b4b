#pragma once

#include <optional>

#include "core/model/node.h"

namespace netloupe::shapes {

/// The node's attributes, with each reference to its function's replaced by the caller's. Nothing if it has no such.
std::optional<Attributes> resolvedAttributes(const Node& node, const Attributes& arguments);

}  // namespace netloupe::shapes
