#pragma once

#include <functional>
#include <string>

#include "core/analysis/shapes/extent.h"
#include "core/text/size_expression.h"

namespace netloupe::shapes {

/// Unknown unless the result is a whole number.
Extent valueOf(const SizeExpression& expression, const std::function<Extent(const std::string&)>& sizeNamed);

}  // namespace netloupe::shapes
