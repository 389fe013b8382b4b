#pragma once

#include <cstddef>

/// Far above any real model. docs/limits.md lists these, and those of each reader.
namespace netloupe {

/// In one graph.
inline constexpr std::size_t mostNodes = 10'000'000;
inline constexpr std::size_t mostValues = 20'000'000;

/// These throw Error beyond the limit.
void checkNodeCount(std::size_t count);
void checkValueCount(std::size_t count);

}  // namespace netloupe
