#include "formats/pytorch/sparse_tensors.h"

#include <algorithm>
#include <array>

#include "core/model/errors.h"
#include "core/tensor/elements.h"
#include "core/tensor/sparse_data.h"
#include "core/tensor/stored_data.h"
#include "core/text/plain_text.h"
#include "formats/pickle/pickled_array.h"
#include "formats/pytorch/summed_entries.h"

namespace netloupe::pytorch {

namespace {

using Positions = std::vector<std::uint64_t>;

/// Its axes are those of a batch, then the sparse ones, then dense ones, for which each entry has all elements.
struct SparseTensor {
    /// "coo", "csr", "csc", "bsr" or "bsc".
    std::string layout;
    std::vector<std::int64_t> shape;
    /// For "coo" the coordinates; otherwise where each row or column starts, and the column or row of each entry.
    std::vector<TensorPtr> indices;
    TensorPtr values;
};

void requireConsistent(bool condition) {
    if (!condition) {
        throw FormatError("the indices of the sparse tensor do not fit its values or its shape");
    }
}

std::uint64_t checkedIndex(double index, std::uint64_t count) {
    requireConsistent(index >= 0 && index < static_cast<double>(count));
    return static_cast<std::uint64_t>(index);
}

std::uint64_t countFrom(const std::vector<std::int64_t>& shape, std::size_t firstAxis) {
    requireConsistent(firstAxis <= shape.size());
    return elementCountOf(std::span(shape).subspan(firstAxis)).value_or(0);
}

void addRun(Positions& positions, std::uint64_t first, std::uint64_t count) {
    for (std::uint64_t i = 0; i < count; ++i) {
        positions.push_back(first + i);
    }
}

Positions coordinatePositions(const SparseTensor& sparse, const std::stop_token& stop) {
    const Tensor& indices = *sparse.indices[0];
    requireConsistent(indices.shape.size() == 2);
    const auto axes = static_cast<std::size_t>(indices.shape[0]);
    const auto entries = static_cast<std::uint64_t>(indices.shape[1]);
    const std::uint64_t dense = countFrom(sparse.shape, axes);
    requireConsistent(elementCountOf(std::array{indices.shape[1], static_cast<std::int64_t>(dense)}) ==
                      sparse.values->elementCount());
    const std::vector<double> coordinates = allNumbers(indices, stop);
    Positions positions;
    for (std::uint64_t entry = 0; entry < entries; ++entry) {
        std::uint64_t position = 0;
        for (std::size_t axis = 0; axis < axes; ++axis) {
            position =
                position * sparse.shape[axis] + checkedIndex(coordinates[axis * entries + entry], sparse.shape[axis]);
        }
        addRun(positions, position * dense, dense);
    }
    return positions;
}

/// The sizes of a compressed layout. Without blocks, an entry is a block of 1 by 1.
struct CompressedSizes {
    std::uint64_t batches = 1;
    std::uint64_t rows = 0;
    std::uint64_t columns = 0;
    std::uint64_t dense = 1;
    std::uint64_t blockRows = 1;
    std::uint64_t blockColumns = 1;
    /// In each batch.
    std::uint64_t entries = 0;
};

/// For a tensor that has values, so that no size is 0.
CompressedSizes compressedSizesOf(const SparseTensor& sparse) {
    const Tensor& others = *sparse.indices[1];
    requireConsistent(!others.shape.empty() && others.elementCount() > 0);
    const std::size_t batchAxes = others.shape.size() - 1;
    CompressedSizes sizes{.dense = countFrom(sparse.shape, batchAxes + 2),
                          .entries = static_cast<std::uint64_t>(others.shape.back())};
    sizes.batches = others.elementCount() / sizes.entries;
    sizes.rows = sparse.shape[batchAxes];
    sizes.columns = sparse.shape[batchAxes + 1];
    const std::vector<std::int64_t>& stored = sparse.values->shape;
    std::size_t firstDenseAxis = batchAxes + 1;
    if (sparse.layout.starts_with('b')) {
        firstDenseAxis += 2;
        requireConsistent(stored.size() >= firstDenseAxis);
        sizes.blockRows = stored[batchAxes + 1];
        sizes.blockColumns = stored[batchAxes + 2];
    }
    requireConsistent(countFrom(stored, firstDenseAxis) == sizes.dense &&
                      std::equal(others.shape.begin(), others.shape.end(), stored.begin()));
    return sizes;
}

Positions compressedPositions(const SparseTensor& sparse, const std::stop_token& stop) {
    const CompressedSizes sizes = compressedSizesOf(sparse);
    const bool isByRows = sparse.layout.ends_with('r');
    const std::uint64_t rows = sizes.rows / sizes.blockRows;
    const std::uint64_t columns = sizes.columns / sizes.blockColumns;
    const std::uint64_t lines = isByRows ? rows : columns;
    const std::vector<double> starts = allNumbers(*sparse.indices[0], stop);
    const std::vector<double> others = allNumbers(*sparse.indices[1], stop);
    requireConsistent(starts.size() / sizes.batches == lines + 1);
    Positions positions;
    for (std::uint64_t batch = 0; batch < sizes.batches; ++batch) {
        std::uint64_t line = 0;
        for (std::uint64_t entry = 0; entry < sizes.entries; ++entry) {
            while (line < lines && starts[batch * (lines + 1) + line + 1] <= static_cast<double>(entry)) {
                ++line;
            }
            requireConsistent(line < lines);
            const std::uint64_t other = checkedIndex(others[batch * sizes.entries + entry], isByRows ? columns : rows);
            const std::uint64_t top = batch * sizes.rows + (isByRows ? line : other) * sizes.blockRows;
            const std::uint64_t left = (isByRows ? other : line) * sizes.blockColumns;
            for (std::uint64_t row = top; row < top + sizes.blockRows; ++row) {
                addRun(positions, (row * sizes.columns + left) * sizes.dense, sizes.blockColumns * sizes.dense);
            }
        }
    }
    return positions;
}

Positions positionsIn(const SparseTensor& sparse, const std::stop_token& stop) {
    if (sparse.values->elementCount() == 0) {
        return {};
    }
    return sparse.layout == "coo" ? coordinatePositions(sparse, stop) : compressedPositions(sparse, stop);
}

TensorData denseData(const SparseTensor& sparse, std::uint64_t elementCount) {
    return [sparse, elementCount](const std::stop_token& stop) {
        Positions positions = positionsIn(sparse, stop);
        const TensorData values = summedEntries(*sparse.values, positions, stop);
        const auto takePositions = [&](const std::stop_token&) { return std::move(positions); };
        return sparseData(sparse.values->dtype.element, elementCount, values, takePositions)(stop);
    };
}

Tensor denseTensorOf(const SparseTensor& sparse) {
    Tensor tensor{
        .dtype = sparse.values->dtype, .shape = sparse.shape, .encoding = "sparse " + upperCase(sparse.layout)};
    std::vector<TensorPtr> parts = sparse.indices;
    parts.push_back(sparse.values);
    for (const TensorPtr& part : parts) {
        tensor.storedBytes += part->storedBytes;
    }
    const auto absent =
        std::ranges::find_if(parts, [](const TensorPtr& part) { return part->state != DataState::Present; });
    if (absent != parts.end()) {
        tensor.setProblem((*absent)->state, (*absent)->problem);
    } else if (checkExpansion(tensor)) {
        tensor.setData(denseData(sparse, tensor.elementCount()));
    }
    return tensor;
}

/// A layout is pickled as a call that takes its name, or was the global of that name.
std::string_view layoutNameOf(const pickle::Object& layout) {
    constexpr std::string_view prefix = "torch.sparse_";
    const std::string_view name = layout.kind == pickle::Object::Call ? layout.argument(0).text : layout.text;
    return name.starts_with(prefix) ? name.substr(prefix.size()) : std::string_view();
}

}  // namespace

// The parts are the indices, the values and the shape.
std::optional<Value> sparseValueOf(const pickle::Object& layout, const pickle::Object& parts,
                                   const TensorIn& tensorIn) {
    constexpr std::array<std::string_view, 5> layouts{"coo", "csr", "csc", "bsr", "bsc"};
    if (std::ranges::count(layouts, layoutNameOf(layout)) == 0) {
        return std::nullopt;
    }
    SparseTensor sparse{std::string(layoutNameOf(layout))};
    const std::size_t indexCount = sparse.layout == "coo" ? 1 : 2;
    for (std::size_t i = 0; i < indexCount; ++i) {
        sparse.indices.push_back(tensorIn(parts.item(i)));
    }
    sparse.values = tensorIn(parts.item(indexCount));
    if (!sparse.values || std::ranges::count(sparse.indices, nullptr) > 0) {
        return std::nullopt;
    }
    const pickle::Object& size = parts.item(indexCount + 1);
    sparse.shape = pickle::shapeIn(size.kind == pickle::Object::Call ? size.argument(0) : size);
    return Value::holding(std::make_shared<const Tensor>(denseTensorOf(sparse)));
}

}  // namespace netloupe::pytorch
