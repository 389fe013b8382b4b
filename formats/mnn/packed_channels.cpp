#include "formats/mnn/packed_channels.h"

#include <algorithm>

#include "core/tensor/computed_data.h"
#include "core/tensor/rearranged_data.h"
#include "core/tensor/stored_data.h"

namespace netloupe::mnn {

bool attachPackedChannels(Tensor& tensor, const ByteRange& bytes) {
    constexpr std::int64_t lanes = 4;
    const std::size_t width = widthOf(tensor.dtype.element);
    if (tensor.shape.size() < 2 || tensor.elementCount() == 0 || bitsOf(tensor.dtype.element) < 8) {
        return false;
    }
    const std::int64_t batch = tensor.shape[0];
    const std::int64_t channels = tensor.shape[1];
    const std::int64_t area = static_cast<std::int64_t>(tensor.elementCount()) / batch / channels;
    Tensor padded;
    padded.dtype = tensor.dtype;
    padded.shape = {batch, (channels + lanes - 1) / lanes, lanes, area};
    if (padded.elementCount() * width != bytes.size()) {
        return false;
    }
    // Despite the layout's name, the blocks of channels are outermost, and the batch comes second.
    attachStridedData(padded, bytes, {area * lanes, batch * area * lanes, 1, lanes});
    if (padded.state != DataState::Present) {
        return false;
    }
    const std::uint64_t perItem = tensor.elementCount() / batch;
    const std::uint64_t paddedPerItem = padded.elementCount() / batch;
    tensor.storedBytes = bytes.size();
    tensor.encoding = "NC4HW4";
    tensor.setData(computedData<std::byte>([=, data = padded.data](const std::stop_token& stop) {
        return [=, reader = data(stop)](std::uint64_t first, std::span<std::byte> out) {
            while (!out.empty()) {
                const std::uint64_t count = std::min<std::uint64_t>(out.size() / width, perItem - first % perItem);
                reader->read(first / perItem * paddedPerItem + first % perItem, out.first(count * width));
                first += count;
                out = out.subspan(count * width);
            }
        };
    }));
    return true;
}

}  // namespace netloupe::mnn
