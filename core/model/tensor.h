#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "core/model/value_type.h"

namespace netloupe {

/// Gives a tensor's elements by row-major position. One thread uses it; it throws Error on bad data.
/// Callers keep within the tensor's element count.
class TensorReader {
public:
    virtual ~TensorReader() = default;

    /// Fills `out` with little-endian elements of widthOf(type) bytes each, starting with element `first`.
    virtual void read(std::uint64_t first, std::span<std::byte> out);
    /// The same for a tensor of strings.
    virtual void readStrings(std::uint64_t first, std::span<std::string> out);
    /// Then several threads may read at once after all.
    virtual bool isThreadSafe() const { return false; }
};

/// How to get at a tensor's elements. Nothing is read until it is called; the token cancels the reader's work.
using TensorData = std::function<std::unique_ptr<TensorReader>(const std::stop_token&)>;

enum class DataState : std::uint8_t { Present, Missing, Unsupported };

/// A weight or constant.
struct Tensor {
    std::string name;
    DataType dtype;
    std::vector<std::int64_t> shape;
    DataState state = DataState::Missing;
    /// Why the data is not present.
    std::string problem;
    std::uint64_t storedBytes = 0;
    /// How the elements are packed, if they are not simply stored in order.
    std::string encoding;
    /// The side file that holds the data, if any.
    std::string location;
    TensorData data;

    /// 0 for a shape that no tensor can have.
    std::uint64_t elementCount() const;
    ValueType type() const { return {dtype, shapeOf(shape), {}}; }

    void setData(TensorData source);
    void setProblem(DataState why, std::string text);
    /// Throws Error with the problem unless the data is present.
    std::unique_ptr<TensorReader> open(const std::stop_token& stop = {}) const;
};

using TensorPtr = std::shared_ptr<const Tensor>;

/// No framework allows more.
inline constexpr std::size_t mostAxes = 64;

/// Counts stay far enough below 2^64 that their sizes in bits do too.
inline constexpr std::uint64_t maxElementCount = std::uint64_t{1} << 48U;

/// Nothing if a size is negative or the product is above maxElementCount.
std::optional<std::uint64_t> elementCountOf(std::span<const std::int64_t> shape);

}  // namespace netloupe
