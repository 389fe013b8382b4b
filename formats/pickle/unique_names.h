#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "formats/pickle/allowance.h"

namespace netloupe::pickle {

/// Gives out names that differ, however the keys of a pickle join, in memory that does not grow with their length.
class UniqueNames {
public:
    /// The path itself if possible. A second "a.b" is "a.b#2", and a long one loses its middle.
    std::string nameFor(std::string_view path);

private:
    /// By the hash of a name, how often it was asked for.
    std::unordered_map<std::size_t, std::uint32_t> counts_;
    Allowance forLongNames_{std::uint64_t{1} << 24U};
};

}  // namespace netloupe::pickle
