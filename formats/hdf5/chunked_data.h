#pragma once

#include <map>

#include "core/model/source.h"
#include "core/model/tensor.h"

namespace netloupe::hdf5 {

/// A dataset that is cut into equal boxes, each filtered by itself.
struct Chunks {
    struct Stored {
        ByteRange bytes;
        /// A bit for each filter that was not applied to this one.
        std::uint32_t skippedFilters = 0;
    };

    std::vector<std::int64_t> shape;
    /// By HDF5's numbers, in the order in which they were applied.
    std::vector<std::int64_t> filters;
    /// By the index of their first element. One that was never written is absent.
    std::map<std::vector<std::int64_t>, Stored> stored;
};

/// Or else the reason why not.
void attachChunkedData(Tensor& tensor, Chunks chunks);

}  // namespace netloupe::hdf5
