#pragma once

#include "core/model/value.h"

namespace netloupe {

/// The logical weights of a packed value, or else its tensor. The value must be stored.
inline const Tensor& unpackedTensorOf(const Value& stored) {
    return stored.details->unpacked ? *stored.details->unpacked : *stored.tensor;
}

}  // namespace netloupe
