#pragma once

#include <string>

#include "core/analysis/weights/logical_weight.h"
#include "core/model/model.h"

namespace netloupe {

/// Such as "real = 0.5 × q" or "4-bit codes; real = ...", or else why there are no real numbers. It reads single
/// scales.
std::string formulaOf(const LogicalWeight& weight);

/// The names of the nodes or values that read the tensor so, as "a, b and 3 more".
std::string usersText(const Model& model, const Reading& reading);

}  // namespace netloupe
