#pragma once

#include "core/model/source.h"
#include "core/model/tensor.h"
#include "formats/flat/flat_buffer.h"

namespace netloupe::executorch {

/// A little-endian number of a header. Throws FormatError.
template <class Number>
Number numberAt(const ByteRange& bytes, std::uint64_t offset) {
    Number number{};
    bytes.slice(offset, sizeof number, "the header").read(0, std::as_writable_bytes(std::span(&number, 1)));
    return number;
}

/// Without data, from any record that has a scalar type and sizes.
Tensor emptyTensorOf(const FlatTable& layout);
/// Takes the first of the bytes, which are in the record's order of axes.
void attachLaidOutData(Tensor& tensor, const FlatTable& layout, const ByteRange& bytes);

struct NamedBytes {
    std::string name;
    ByteRange bytes;
    /// Of plain bytes, where the file gives no layout.
    Tensor tensor;
};

/// What a .ptd file holds. Throws Error.
std::vector<NamedBytes> readDataFile(const ByteRange& file);

/// A program does not name its files of data, so these are all that lie beside it. That of its own name is the first.
std::vector<std::string> dataFilesBeside(const Source& program);

}  // namespace netloupe::executorch
