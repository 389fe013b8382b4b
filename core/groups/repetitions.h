#pragma once

#include <span>
#include <vector>

namespace netloupe::groups {

/// `count` copies of `period` consecutive items.
struct Repetition {
    std::size_t start = 0;
    std::size_t period = 0;
    std::size_t count = 0;
};

/// Runs in which a stretch of outlines follows itself. Each starts at its narrowest seam.
std::vector<Repetition> findRepetitions(std::span<const std::size_t> outlines, std::span<const std::size_t> seamWidths);

}  // namespace netloupe::groups
