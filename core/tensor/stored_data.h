#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/model/source.h"
#include "core/model/tensor.h"

namespace netloupe {

/// Bytes of `count` tightly packed elements.
std::uint64_t packedSize(ElementType type, std::uint64_t count);

/// Little-endian elements in row-major order. Narrow types are packed from the lowest bits of each byte up, and
/// start a new byte after every `paddedRow` elements unless that is 0.
TensorData plainData(ElementType type, ByteRange bytes, std::uint64_t paddedRow = 0);

/// Widens narrow elements whose bytes come from `packed`, a tensor of uint8.
TensorData unpackedData(ElementType type, TensorData packed, std::uint64_t paddedRow = 0);

TensorData stringData(std::vector<std::string> strings);

/// Gives `tensor` plain data if its type and shape account for exactly these bytes, and otherwise the reason.
void attachPlainData(Tensor& tensor, const ByteRange& bytes);

/// The same, but each element that is narrower than a byte has a byte of its own.
void attachUnpackedData(Tensor& tensor, const ByteRange& bytes);

/// False, with the tensor's problem set, if its type or shape rules out any data.
bool checkDecodable(Tensor& tensor);

/// The bytes of numbers in memory, as plainData takes them.
template <class T>
ByteRange bytesOf(const std::vector<T>& numbers) {
    return ByteRange::holding(std::string(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)));
}

/// A tensor of one axis with these elements.
template <class T>
TensorPtr vectorOf(ElementType type, const std::vector<T>& numbers) {
    auto tensor = std::make_shared<Tensor>();
    tensor->dtype = type;
    tensor->shape = {std::ssize(numbers)};
    attachPlainData(*tensor, bytesOf(numbers));
    return tensor;
}

template <class T>
TensorPtr scalarOf(ElementType type, T number) {
    Tensor tensor{.dtype = type};
    attachPlainData(tensor, bytesOf(std::vector{number}));
    return std::make_shared<const Tensor>(std::move(tensor));
}

/// For a compressed or sparse tensor whose storedBytes is set. False, with its problem set, if it cannot be decoded or
/// claims far more elements than any real encoding gets into that many bytes.
bool checkExpansion(Tensor& tensor);

}  // namespace netloupe
