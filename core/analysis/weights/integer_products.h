#pragma once

#include <optional>

#include "core/analysis/weights/site.h"

namespace netloupe::weights {

// A product of integers has no scales among its inputs. Its result is cast, and then multiplied by those of both
// factors.

/// The scale of the factor at the site, without its zero point. Throws Error if it cannot be told.
Quantization scaleAfterProduct(const Site& site, const Tensor& codes);

/// For codes that are added to such a product before it is cast. Nothing if they are not.
std::optional<Quantization> scaleOfAddedBias(const Site& site);

}  // namespace netloupe::weights
