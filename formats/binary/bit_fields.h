#pragma once

#include <algorithm>

#include "core/tensor/computed_data.h"
#include "formats/binary/bit_stream.h"

namespace netloupe {

/// Elements of `bits` bits each, packed from the lowest bits of each byte up. A field stands for field × step + lowest.
template <class Element>
TensorData bitFieldData(const ByteRange& bytes, unsigned bits, int lowest, int step = 1) {
    return computedData<Element>([=](const std::stop_token&) {
        return [=, stream = BitStream(bytes, BitOrder::LowFirst)](std::uint64_t first, std::span<Element> out) mutable {
            stream.seek(first * bits);
            std::ranges::generate(out, [&] { return static_cast<Element>(stream.take(bits) * step + lowest); });
        };
    });
}

}  // namespace netloupe
