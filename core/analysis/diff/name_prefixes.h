#pragma once

#include <array>
#include <string>
#include <vector>

namespace netloupe {

/// Without the steps that wrappers for parallel training and for compiling add, wherever they stand.
std::string withoutWrappers(std::string_view name);

/// The dotted prefixes that most names of either list must lose to be those of the other. One may be empty; both are
/// unless most names of the shorter list agree then.
std::array<std::string, 2> differingPrefixes(const std::array<std::vector<std::string>, 2>& names);

}  // namespace netloupe
