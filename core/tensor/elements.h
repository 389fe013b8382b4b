#pragma once

#include <complex>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/model/progress.h"
#include "core/model/tensor.h"

namespace netloupe {

/// One element, exactly. `float` holds every float type of 32 bits or fewer.
using Scalar = std::variant<bool, std::int64_t, std::uint64_t, float, double, std::complex<float>, std::complex<double>,
                            std::string>;

/// `count` elements from `first` on.
std::vector<Scalar> readScalars(TensorReader& reader, ElementType type, std::uint64_t first, std::size_t count);

/// Up to `limit` leading elements.
std::vector<Scalar> leadingScalars(const Tensor& tensor, std::size_t limit, const std::stop_token& stop = {});

/// The shortest text that reads back as the same value. Strings are quoted.
std::string scalarText(const Scalar& scalar);

/// Fills `numbers` with as many elements. A complex number becomes its magnitude.
void toNumbers(ElementType type, std::span<const std::byte> elements, std::span<double> numbers);

/// Reads stretches of a tensor of numbers as doubles.
class NumberReader {
public:
    NumberReader(const Tensor& tensor, const std::stop_token& stop)
        : type_(tensor.dtype.element), reader_(tensor.open(stop)) {}

    /// The result, like elements(), holds until the next call.
    std::span<const double> read(std::uint64_t first, std::size_t count);
    /// The same stretch as the tensor's reader gave it.
    std::span<const std::byte> elements() const { return elements_; }

private:
    ElementType type_;
    std::unique_ptr<TensorReader> reader_;
    std::vector<std::byte> elements_;
    std::vector<double> numbers_;
};

std::vector<double> allNumbers(const Tensor& tensor, const std::stop_token& stop = {});

/// So many elements stay in the processor's cache.
inline constexpr std::uint64_t chunkSize = 32768;

/// Calls `visit(first, count)` for each chunk, in order.
void forEachChunk(std::uint64_t elementCount, const Progress& progress,
                  const std::function<void(std::uint64_t, std::size_t)>& visit);

}  // namespace netloupe
