#pragma once

#include <optional>

#include "core/tensor/coded_input.h"

namespace netloupe::megengine {

/// Says what the axes of a convolution's filter run over, in the formats that keep channels in blocks.
std::optional<DecodedInput> describeBlockedFilter(const CodedInput& input);

}  // namespace netloupe::megengine
