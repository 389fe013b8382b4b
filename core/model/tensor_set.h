#pragma once

#include <tsl/robin_set.h>

#include "core/model/hashing.h"
#include "core/model/tensor.h"

namespace netloupe {

struct AddressHash {
    std::size_t operator()(const void* address) const { return mixIn(0, reinterpret_cast<std::uintptr_t>(address)); }
};

/// For counting each tensor once, where several values can hold it.
using TensorSet = tsl::robin_set<const Tensor*, AddressHash>;

/// For a caller that comes to each holder once. Most tensors have only one, and need no place in the set.
inline bool isFirstHolder(const TensorPtr& tensor, TensorSet& seen) {
    return tensor.use_count() == 1 || seen.insert(tensor.get()).second;
}

}  // namespace netloupe
