#pragma once

#include <functional>

#include "core/model/model.h"
#include "core/pages/page.h"

namespace netloupe {

/// Where the model's format describes each operator. Empty if it has no documentation to point to.
std::function<Reference(const OperatorInfo&)> referencesOf(const Model& model);

}  // namespace netloupe
