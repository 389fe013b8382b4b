#pragma once

#include <string>
#include <string_view>

namespace netloupe {

/// Two lower-case digits for each byte, with the separator between bytes.
std::string hexDigits(std::string_view bytes, std::string_view separator = {});

}  // namespace netloupe
