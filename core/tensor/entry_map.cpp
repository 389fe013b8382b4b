#include "core/tensor/entry_map.h"

#include <algorithm>

namespace netloupe {

namespace {

/// By axis of the tensor: how many entries the part has along it. Nothing if that cannot be told.
std::optional<std::vector<std::int64_t>> entryGridOf(const Tensor& part, std::span<const std::int64_t> shape,
                                                     std::optional<std::size_t> axis, std::int64_t block) {
    if (axis) {
        std::vector<std::int64_t> grid(shape.size(), 1);
        if (block > 0) {
            std::ranges::copy(shape, grid.begin());
        }
        grid[*axis] = block > 0 ? (shape[*axis] - 1) / block + 1 : shape[*axis];
        if (elementCountOf(grid) == part.elementCount()) {
            return grid;
        }
    }
    const bool hasOwnGrid = part.shape.size() == shape.size() && (!axis || block > 0);
    return hasOwnGrid ? std::optional(part.shape) : std::nullopt;
}

}  // namespace

std::optional<EntryMap> EntryMap::of(const Tensor& part, const Quantization& quantization,
                                     std::span<const std::int64_t> shape) {
    EntryMap map;
    if (part.elementCount() == 1 || elementCountOf(shape).value_or(0) == 0) {
        return map;
    }
    const std::int64_t rank = std::ssize(shape);
    std::optional<std::size_t> chosen;
    if (quantization.axis) {
        if (*quantization.axis < -rank || *quantization.axis >= rank || quantization.block < 0) {
            return std::nullopt;
        }
        chosen = (*quantization.axis + rank) % rank;
    }
    const std::optional<std::vector<std::int64_t>> grid = entryGridOf(part, shape, chosen, quantization.block);
    if (!grid) {
        return std::nullopt;
    }

    std::uint64_t stride = 1;
    for (std::size_t axis = shape.size(); axis-- > 0;) {
        const std::int64_t entries = (*grid)[axis];
        const bool isBlocked = axis == chosen && quantization.block > 0 && entries != 1;
        const std::int64_t block = isBlocked ? quantization.block : shape[axis] / std::max<std::int64_t>(entries, 1);
        if (isBlocked ? entries != (shape[axis] - 1) / block + 1 : entries * block != shape[axis]) {
            return std::nullopt;
        }
        const auto size = static_cast<std::uint64_t>(shape[axis]);
        if (entries == 1 && !map.axes_.empty() && map.axes_.back().block == map.axes_.back().size) {
            // Neighbouring axes that share one entry make one long run.
            map.axes_.back().block = map.axes_.back().size *= size;
        } else if (size > 1) {
            map.axes_.push_back({size, static_cast<std::uint64_t>(block), stride});
        }
        stride *= entries;
    }
    return map;
}

void EntryMap::spread(std::span<const double> entries, std::uint64_t first, std::span<double> out) const {
    if (axes_.empty()) {
        std::ranges::fill(out, entries.empty() ? 0 : entries[0]);
        return;
    }
    const Axis& inner = axes_[0];
    for (std::size_t done = 0; done < out.size();) {
        std::uint64_t entry = 0;
        std::uint64_t rest = first + done;
        for (const Axis& axis : axes_) {
            entry += rest % axis.size / axis.block * axis.entryStride;
            rest /= axis.size;
        }
        const std::uint64_t position = (first + done) % inner.size;
        const std::uint64_t leftInRow = std::min<std::uint64_t>(inner.size - position, out.size() - done);
        if (inner.block == 1) {
            std::ranges::copy(entries.subspan(entry, leftInRow), &out[done]);
            done += leftInRow;
        } else {
            const std::uint64_t count = std::min(leftInRow, inner.block - position % inner.block);
            std::ranges::fill(out.subspan(done, count), entries[entry]);
            done += count;
        }
    }
}

}  // namespace netloupe
