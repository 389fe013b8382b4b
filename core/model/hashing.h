#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>

namespace netloupe {

/// Mixes a number into a hash. The results hold only within one run of the program.
inline std::uint64_t mixIn(std::uint64_t hash, std::uint64_t more) {
    const std::array both{hash, more};
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(both.data()), sizeof(both)});
}

}  // namespace netloupe
