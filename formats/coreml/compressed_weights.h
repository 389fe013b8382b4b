#pragma once

#include <map>

#include "core/model/value.h"

namespace netloupe::coreml {

/// By the names of an operation's inputs.
using WeightParts = std::map<std::string, TensorPtr>;

/// The weight that an operation whose type starts with "constexpr_" stands for. A step that leaves a sparse weight
/// gives it in its dense shape, for the last step to clear. Throws Error if the parts do not fit.
Value expandedWeight(const std::string& type, const WeightParts& parts);

}  // namespace netloupe::coreml
