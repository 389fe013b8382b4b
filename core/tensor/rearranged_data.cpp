#include "core/tensor/rearranged_data.h"

#include <algorithm>
#include <cstring>

#include "core/model/errors.h"
#include "core/tensor/computed_data.h"
#include "core/tensor/stored_data.h"

namespace netloupe {
namespace {

/// Keeps the blocks of the file that it has read, since neighbours in the tensor lie far apart there.
class StridedReader {
public:
    StridedReader(ByteRange bytes, const Tensor& tensor, std::vector<std::int64_t> strides)
        : bytes_(std::move(bytes)),
          width_(widthOf(tensor.dtype.element)),
          shape_(tensor.shape),
          strides_(std::move(strides)) {}

    void operator()(std::uint64_t first, std::span<std::byte> out) {
        blocks_.resize(std::min<std::uint64_t>(bytes_.size() / blockSize + 1, mostBlocks));
        for (std::size_t i = 0; i < out.size() / width_; ++i) {
            std::uint64_t offset = 0;
            std::uint64_t rest = first + i;
            for (std::size_t axis = shape_.size(); axis-- > 0; rest /= shape_[axis]) {
                offset += rest % shape_[axis] * strides_[axis] * width_;
            }
            std::memcpy(&out[i * width_], &blockAt(offset / blockSize)[offset % blockSize], width_);
        }
    }

private:
    static constexpr std::uint64_t blockSize = 1024;
    /// A prime, so that the usual strides do not all fall on a few entries.
    static constexpr std::uint64_t mostBlocks = 65521;
    struct Block {
        std::uint64_t number = UINT64_MAX;
        std::vector<std::byte> bytes;
    };

    const std::vector<std::byte>& blockAt(std::uint64_t number) {
        Block& block = blocks_[number % blocks_.size()];
        if (block.number != number) {
            block.bytes.resize(std::min(blockSize, bytes_.size() - number * blockSize));
            bytes_.read(number * blockSize, block.bytes);
            block.number = number;
        }
        return block.bytes;
    }

    ByteRange bytes_;
    std::size_t width_;
    std::vector<std::int64_t> shape_;
    std::vector<std::int64_t> strides_;
    std::vector<Block> blocks_;
};

}  // namespace

TensorData byteSwappedData(ElementType type, TensorData stored) {
    const std::size_t width = widthOf(type) / (kindOf(type) == ElementKind::Complex ? 2 : 1);
    return computedData<std::byte>([width, stored = std::move(stored)](const std::stop_token& stop) {
        return [width, reader = stored(stop)](std::uint64_t first, std::span<std::byte> out) {
            reader->read(first, out);
            for (std::size_t at = 0; at < out.size(); at += width) {
                std::ranges::reverse(out.subspan(at, width));
            }
        };
    });
}

void attachStridedData(Tensor& tensor, const ByteRange& bytes, std::vector<std::int64_t> strides) {
    if (!checkDecodable(tensor)) {
        return;
    }
    const std::size_t width = widthOf(tensor.dtype.element);
    // A double cannot overflow here, and is exact for every size that a file can have.
    double reach = 1;
    bool contiguous = true;
    bool valid = strides.size() == tensor.shape.size() && bitsOf(tensor.dtype.element) >= 8;
    for (std::size_t axis = strides.size(); valid && axis-- > 0;) {
        valid = strides[axis] >= 0;
        contiguous = contiguous && (tensor.shape[axis] == 1 || static_cast<double>(strides[axis]) == reach);
        reach += static_cast<double>(tensor.shape[axis] - 1) * static_cast<double>(strides[axis]);
    }
    if (tensor.elementCount() == 0) {
        attachPlainData(tensor, bytes.slice(0, 0));
    } else if (!valid || reach * static_cast<double>(width) > static_cast<double>(bytes.size())) {
        tensor.setProblem(DataState::Missing, "its shape and strides reach beyond its data");
    } else if (contiguous) {
        attachPlainData(tensor, bytes.slice(0, tensor.elementCount() * width));
    } else {
        tensor.storedBytes = std::min(static_cast<std::uint64_t>(reach), tensor.elementCount()) * width;
        if (checkExpansion(tensor)) {
            tensor.setData(computedData<std::byte>([reader = StridedReader(bytes, tensor, std::move(strides))](
                                                       const std::stop_token&) { return reader; }));
        }
    }
}

std::vector<std::int64_t> columnMajorStrides(std::span<const std::int64_t> shape) {
    std::vector<std::int64_t> strides;
    std::uint64_t stride = 1;
    for (const std::int64_t size : shape) {
        strides.push_back(static_cast<std::int64_t>(stride));
        stride *= static_cast<std::uint64_t>(size);
    }
    return strides;
}

}  // namespace netloupe
