#pragma once

#include "core/model/model.h"

namespace netloupe {

/// The shape, or the type of what is no tensor. Empty if it is unknown.
std::string edgeLabel(const ValueType& type);

}  // namespace netloupe
