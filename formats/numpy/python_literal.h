#pragma once

#include <string>
#include <string_view>

namespace netloupe::numpy {

/// The header of an array is a Python literal, which differs from JSON only in its spelling.
std::string asJson(std::string_view literal);

}  // namespace netloupe::numpy
