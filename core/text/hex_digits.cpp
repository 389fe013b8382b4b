#include "core/text/hex_digits.h"

#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace netloupe {

std::string hexDigits(std::string_view bytes, std::string_view separator) {
    const std::span codes(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    return fmt::format("{:02x}", fmt::join(codes, separator));
}

}  // namespace netloupe
