#pragma once

#include <optional>
#include <vector>

#include "core/analysis/weights/site.h"

namespace netloupe::weights {

// What a node does to a tensor that arrives at the site. The shape rules answer, so no attribute is named here.

/// Nothing unless every size is a number.
std::optional<std::vector<std::int64_t>> resultShapeAt(const Site& site, const Tensor& arriving);

ElementType resultTypeAt(const Site& site, const Tensor& arriving);

/// Of a transpose: the axis of the input that each axis of the result is, leaving out those that it adds.
std::optional<std::vector<std::size_t>> axisOrderAt(const Site& site, const Tensor& arriving);

/// Of a lookup: the axis along which it picks.
std::optional<std::size_t> lookupAxisAt(const Site& site, const Tensor& arriving);

}  // namespace netloupe::weights
