#pragma once

#include <optional>

#include "core/analysis/weights/site.h"

namespace netloupe::weights {

/// How the operator, by the roles of its other inputs, reads the codes that arrive at the site. Nothing if it takes
/// them as they are. Throws Error if they are codes whose scale cannot be had.
std::optional<Quantization> quantizationByRoles(const Site& site, const Tensor& codes);

/// The same for the result of an operator that quantises.
std::optional<Quantization> resultQuantizationByRoles(const Site& site, const Tensor& reals);

/// For parts that are broadcast against a tensor of that rank, with their axes aligned at the end.
Quantization broadcastQuantization(Quantization parts, std::size_t rank);

}  // namespace netloupe::weights
