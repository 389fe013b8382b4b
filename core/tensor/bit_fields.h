#pragma once

#include <cstdint>
#include <vector>

#include "core/model/tensor.h"

namespace netloupe {

/// How codes of 1 to 8 bits lie in a tensor of bytes. Each row starts a new byte, and may end in padding.
struct BitFields {
    unsigned bits = 4;
    /// Of the codes. The last axis is a row.
    std::vector<std::int64_t> shape;
    /// The first code is in a byte's highest bits, and not in its lowest. Only for widths that divide a byte.
    bool startsHigh = false;
};

/// The codes, as uint8. Throws Error if the bytes do not fit.
TensorPtr unpackedFields(const TensorPtr& bytes, const BitFields& fields);

}  // namespace netloupe
