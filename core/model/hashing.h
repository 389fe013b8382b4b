#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>

namespace netloupe {

/// Mixes a number into a hash. The results hold only within one run of the program.
inline std::uint64_t mixIn(std::uint64_t hash, std::uint64_t more) {
    // Each round spreads every bit over all the others, and maps no two numbers to one.
    const auto stirred = [](std::uint64_t bits) {
        constexpr std::uint64_t odd = 0xD6E8FEB86659FD93;
        bits = (bits ^ bits >> 32U) * odd;
        bits = (bits ^ bits >> 32U) * odd;
        return bits ^ bits >> 32U;
    };
    return stirred(stirred(hash + 1) + more);
}

}  // namespace netloupe
