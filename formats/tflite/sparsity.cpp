#include "formats/tflite/sparsity.h"

#include <algorithm>

#include "core/tensor/elements.h"
#include "core/tensor/sparse_data.h"
#include "core/tensor/stored_data.h"

namespace netloupe::tflite {
namespace {

/// The values are the leaves of a tree with one level for each axis, and for each axis of a block.
struct SparseLevel {
    std::uint64_t stride = 0;
    /// Children of each parent, unless there are segments.
    std::uint64_t denseSize = 0;
    std::optional<Tensor> segments;
    Tensor indices;
};

void requireSparse(bool condition) {
    if (!condition) {
        throw FormatError("its sparsity does not fit its shape and data");
    }
}

std::vector<SparseLevel> levelsOf(const Tensor& tensor, const FlatTable& sparsity) {
    const std::vector<std::int64_t> order = sparsity.vector("traversal_order").integers();
    const std::vector<std::int64_t> blocked = sparsity.vector("block_map").integers();
    const std::vector<FlatTable> stored = sparsity.vector("dim_metadata").tables();
    const auto rank = std::ssize(tensor.shape);
    requireSparse(order.size() == stored.size() && order.size() == rank + blocked.size() &&
                  order.size() <= 2 * mostAxes);
    std::vector<std::uint64_t> strides(rank, 1);
    for (std::ptrdiff_t axis = rank - 1; axis > 0; --axis) {
        strides[axis - 1] = strides[axis] * tensor.shape[axis];
    }
    // From the inside out, so that an axis steps over its whole block.
    std::vector<SparseLevel> levels(order.size());
    for (std::size_t i = levels.size(); i-- > 0;) {
        requireSparse(order[i] >= 0 && order[i] < std::ssize(order));
        const std::int64_t axis = order[i] < rank ? order[i] : blocked[order[i] - rank];
        requireSparse(axis >= 0 && axis < rank && stored[i].integer("dense_size") >= 0);
        levels[i] = {strides[axis], static_cast<std::uint64_t>(stored[i].integer("dense_size")), {}, {}};
        strides[axis] *= levels[i].denseSize;
        if (stored[i].flag("format")) {
            requireSparse(stored[i].table("array_segments") && stored[i].table("array_indices"));
            levels[i].segments = stored[i].table("array_segments").vector("values").tensor();
            levels[i].indices = stored[i].table("array_indices").vector("values").tensor();
        }
    }
    return levels;
}

std::vector<std::uint64_t> denseChildren(const std::vector<std::uint64_t>& parents, const SparseLevel& level,
                                         std::uint64_t widest) {
    requireSparse(parents.empty() || level.denseSize <= widest / parents.size());
    std::vector<std::uint64_t> children;
    for (const std::uint64_t parent : parents) {
        for (std::uint64_t i = 0; i < level.denseSize; ++i) {
            children.push_back(parent + level.stride * i);
        }
    }
    return children;
}

std::vector<std::uint64_t> listedChildren(const std::vector<std::uint64_t>& parents, const SparseLevel& level,
                                          const std::stop_token& stop) {
    const std::vector<double> segments = allNumbers(*level.segments, stop);
    const std::vector<double> indices = allNumbers(level.indices, stop);
    requireSparse(segments.size() > parents.size() && std::ranges::is_sorted(segments));
    requireSparse(segments.front() >= 0 && segments.back() <= static_cast<double>(indices.size()));
    std::vector<std::uint64_t> children;
    for (std::size_t parent = 0; parent < parents.size(); ++parent) {
        const auto end = static_cast<std::uint64_t>(segments[parent + 1]);
        for (auto i = static_cast<std::uint64_t>(segments[parent]); i < end; ++i) {
            children.push_back(parents[parent] + level.stride * static_cast<std::int64_t>(indices[i]));
        }
    }
    return children;
}

std::vector<std::uint64_t> leafPositions(const std::vector<SparseLevel>& levels, std::uint64_t valueCount,
                                         const std::stop_token& stop) {
    std::uint64_t widest = valueCount;
    for (const SparseLevel& level : levels) {
        widest = std::max(widest, level.segments ? level.segments->elementCount() : 0);
    }
    std::vector<std::uint64_t> parents{0};
    for (const SparseLevel& level : levels) {
        parents = level.segments ? listedChildren(parents, level, stop) : denseChildren(parents, level, widest);
    }
    requireSparse(parents.size() <= valueCount);
    return parents;
}

}  // namespace

void attachSparseData(Tensor& tensor, const ByteRange& bytes, const FlatTable& sparsity) {
    tensor.storedBytes = bytes.size();
    tensor.encoding = "sparse";
    const ElementType type = tensor.dtype.element;
    if (checkExpansion(tensor)) {
        requireSparse(bitsOf(type) > 0);
        tensor.setData(sparseData(type, tensor.elementCount(), plainData(type, bytes),
                                  [levels = levelsOf(tensor, sparsity), count = bytes.size() * 8 / bitsOf(type)](
                                      const std::stop_token& stop) { return leafPositions(levels, count, stop); }));
    }
}

}  // namespace netloupe::tflite
