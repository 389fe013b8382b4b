#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/model/graph.h"

namespace netloupe {

/// Whether an exporter made the name up for a size that it did not know, as "unk__12".
bool isPlaceholderName(std::string_view symbol);

/// Whether the name stands for every unknown size, which does not make those equal.
bool meansUnknown(std::string_view symbol);

/// Our name for the sizes of a node's result that cannot be worked out, as "range_12". It is the same in every run.
std::string openSizeStem(const Node& node, const Place& place, std::size_t output);

}  // namespace netloupe
