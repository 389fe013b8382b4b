#include "core/layout/spreading.h"

#include <algorithm>
#include <vector>

namespace netloupe::layout {

void spreadApart(std::span<double> positions, std::span<const double> widths) {
    // Less the room that its predecessors need, each position must ascend: runs that do not are pooled at their mean.
    struct Pool {
        double sum = 0;
        double count = 0;
        double mean() const { return sum / count; }
    };
    std::vector<Pool> pools;
    std::vector<double> room(positions.size());
    for (std::size_t i = 0; i < positions.size(); ++i) {
        room[i] = i == 0 ? 0 : room[i - 1] + (widths[i - 1] + widths[i]) / 2;
        Pool pool{positions[i] - room[i], 1};
        for (; !pools.empty() && pools.back().mean() > pool.mean(); pools.pop_back()) {
            pool = {pool.sum + pools.back().sum, pool.count + pools.back().count};
        }
        pools.push_back(pool);
    }
    std::size_t next = 0;
    for (const Pool& pool : pools) {
        for (const std::size_t end = next + static_cast<std::size_t>(pool.count); next < end; ++next) {
            positions[next] = pool.mean() + room[next];
        }
    }
}

void spreadAround(std::size_t fixed, std::span<double> positions, std::span<const double> widths) {
    for (std::size_t i = fixed; i > 0; --i) {
        positions[i - 1] = std::min(positions[i - 1], positions[i] - (widths[i - 1] + widths[i]) / 2);
    }
    for (std::size_t i = fixed + 1; i < positions.size(); ++i) {
        positions[i] = std::max(positions[i], positions[i - 1] + (widths[i - 1] + widths[i]) / 2);
    }
}

}  // namespace netloupe::layout
