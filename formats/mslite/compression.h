#pragma once

#include "core/model/source.h"
#include "core/model/tensor.h"

/// The encodings of MindSpore Lite's weights. Each throws FormatError for data that does not yield `count` elements.
namespace netloupe::mslite {

/// A table of the distinct values, then an index for each element.
std::vector<std::int16_t> decodeIndexed(const ByteRange& bytes, unsigned bits, std::uint64_t count);

/// The same for only some elements. The others have the zero point of their channel.
std::vector<std::int16_t> decodeSparse(const ByteRange& bytes, unsigned bits, std::uint64_t count,
                                       const std::vector<std::int32_t>& zeroPoints);

std::vector<std::int16_t> decodeHuffman(const ByteRange& bytes, std::uint64_t count, const std::stop_token& stop);

/// Finite state entropy. The results are the bits of float32 or int32 values.
std::vector<std::uint32_t> decodeFse(const ByteRange& bytes, std::uint64_t count, const std::stop_token& stop);

}  // namespace netloupe::mslite
