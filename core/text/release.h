#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace netloupe {

/// Major, minor and patch, which compare in that order.
using Release = std::array<int, 3>;

/// The first version number in a text such as "Converter 2.6.0".
std::optional<Release> releaseIn(std::string_view text);

}  // namespace netloupe
