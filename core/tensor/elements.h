#pragma once

#include <complex>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/model/tensor.h"

namespace netloupe {

/// One element, exactly. `float` holds every float type of 32 bits or fewer.
using Scalar = std::variant<bool, std::int64_t, std::uint64_t, float, double, std::complex<float>, std::complex<double>,
                            std::string>;

/// `count` elements from `first` on.
std::vector<Scalar> readScalars(TensorReader& reader, ElementType type, std::uint64_t first, std::size_t count);

/// Up to `limit` leading elements.
std::vector<Scalar> leadingScalars(const Tensor& tensor, std::size_t limit, const std::stop_token& stop = {});

/// Converts elements as a TensorReader gives them. A complex number becomes its magnitude.
void toDoubles(ElementType type, std::span<const std::byte> elements, std::span<double> out);

/// The shortest text that reads back as the same value. Strings are quoted.
std::string scalarText(const Scalar& scalar);

}  // namespace netloupe
