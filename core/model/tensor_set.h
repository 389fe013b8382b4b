#pragma once

#include <tsl/robin_set.h>

#include "core/model/hashing.h"

namespace netloupe {

struct Tensor;

struct AddressHash {
    std::size_t operator()(const void* address) const { return mixIn(0, reinterpret_cast<std::uintptr_t>(address)); }
};

/// For counting each tensor once, where several values can hold it.
using TensorSet = tsl::robin_set<const Tensor*, AddressHash>;

}  // namespace netloupe
