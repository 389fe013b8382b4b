#pragma once

#include <fmt/format.h>

#include "core/analysis/recording.h"
#include "core/tensor/stored_data.h"
#include "core/tensor/views.h"

namespace netloupe::test {

inline TensorPtr floatTensor(const std::vector<std::int64_t>& shape, const std::vector<float>& numbers) {
    return reshaped(vectorOf(ElementType::Float32, numbers), shape);
}

/// The bytes of a `.npy` file of one axis.
inline std::string arrayFile(const std::vector<float>& numbers) {
    const std::string header =
        fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({},), }}", numbers.size());
    return std::string("\x93NUMPY\1\0\x76\0", 10) + fmt::format("{:<117}\n", header) +
           std::string(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float));
}

}  // namespace netloupe::test
