#include "core/groups/repetitions.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "core/model/hashing.h"

namespace netloupe::groups {
namespace {

/// For each position, the next one at which the same three outlines follow.
std::vector<std::size_t> nextOccurrences(std::span<const std::size_t> outlines) {
    std::vector<std::size_t> next(outlines.size(), SIZE_MAX);
    std::unordered_map<std::size_t, std::size_t> latest;
    for (std::size_t i = outlines.size(); i-- > 2;) {
        const auto entry =
            latest.try_emplace(mixIn(mixIn(outlines[i - 2], outlines[i - 1] + 1), outlines[i] + 2), SIZE_MAX).first;
        next[i - 2] = std::exchange(entry->second, i - 2);
    }
    return next;
}

}  // namespace

std::vector<Repetition> findRepetitions(std::span<const std::size_t> outlines,
                                        std::span<const std::size_t> seamWidths) {
    constexpr int periodsTried = 24;
    constexpr std::size_t shortestPeriod = 3;
    const std::vector<std::size_t> next = nextOccurrences(outlines);
    std::vector<Repetition> found;
    // Nearly repeating input could make every start compare a long way.
    std::size_t comparisonsLeft = 400 * outlines.size();
    for (std::size_t start = 0; start < outlines.size() && comparisonsLeft > 0; ++start) {
        std::size_t period = 0;
        std::size_t length = 0;
        std::size_t again = next[start];
        for (int tried = 0; tried < periodsTried && again != SIZE_MAX; ++tried, again = next[again]) {
            const std::size_t matched = std::ranges::mismatch(outlines.subspan(again), outlines.subspan(start)).in1 -
                                        outlines.subspan(again).begin();
            comparisonsLeft -= std::min(comparisonsLeft, matched);
            if (const std::size_t distance = again - start;
                distance >= shortestPeriod && matched >= distance && matched + distance > length) {
                period = distance;
                length = matched + distance;
            }
        }
        if (period == 0) {
            continue;
        }
        // A narrower seam is worth the loss of one copy, if two remain.
        const std::size_t latest = std::min(period - 1, length - 2 * period);
        std::size_t shift = 0;
        for (std::size_t candidate = 1; candidate <= latest; ++candidate) {
            if (seamWidths[start + candidate + period] < seamWidths[start + shift + period]) {
                shift = candidate;
            }
        }
        found.push_back({start + shift, period, (length - shift) / period});
        start += shift + period * found.back().count - 1;
    }
    return found;
}

}  // namespace netloupe::groups
