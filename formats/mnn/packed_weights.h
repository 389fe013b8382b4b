#pragma once

#include "core/model/source.h"
#include "core/model/tensor.h"

namespace netloupe::mnn {

/// What an IDSTQuan table says, with its large parts still in the file.
struct PackedWeight {
    /// 1: indices into a table of values; 2: the same, sparse; 3: float16; 4: int8.
    std::int64_t type = 0;
    ByteRange buffer;
    /// float32 or float16. One for each run of elements, or a minimum and a scale.
    Tensor scales;
    bool hasWideShape = false;
    bool isAsymmetric = false;
    /// The code that stands for a run's minimum.
    float lowestCode = 0;
    float factor = 1;
    /// Output channels; more runs than that are blocks.
    std::int64_t channels = 0;
    /// If set, the weight is `sparseSize` zeros, with `scales` as its values at these positions.
    ByteRange sparseIndex;
    std::uint64_t sparseSize = 0;
};

/// A tensor of one axis that decodes the weight when it is read. Only headers are read now. Throws FormatError.
Tensor unpack(const PackedWeight& weight);

}  // namespace netloupe::mnn
