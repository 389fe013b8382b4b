#include "formats/hdf5/chunked_data.h"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>
#include <zlib.h>

#include "core/model/errors.h"
#include "core/model/progress.h"
#include "core/tensor/stored_data.h"

namespace netloupe::hdf5 {
namespace {

enum Filter : std::uint8_t { Deflate = 1, Shuffle = 2, Checksum = 3 };

/// The first bytes of all elements come first, then the second ones.
std::string unshuffled(const std::string& bytes, std::size_t width) {
    std::string ordered = bytes;
    const std::size_t count = bytes.size() / width;
    for (std::size_t at = 0; at < count * width; ++at) {
        ordered[at] = bytes[at % width * count + at / width];
    }
    return ordered;
}

class ChunkReader : public TensorReader {
public:
    ChunkReader(std::shared_ptr<const Chunks> chunks, std::vector<std::int64_t> shape, std::size_t width,
                std::stop_token stop)
        : chunks_(std::move(chunks)),
          shape_(std::move(shape)),
          width_(width),
          stop_(std::move(stop)),
          chunkBytes_(elementCountOf(chunks_->shape).value_or(0) * width) {}

    void read(std::uint64_t first, std::span<std::byte> out) override {
        std::vector<std::int64_t> corner(shape_.size());
        while (!out.empty()) {
            std::uint64_t within = 0;
            std::uint64_t stride = 1;
            std::uint64_t rest = first;
            for (std::size_t axis = shape_.size(); axis-- > 0; rest /= shape_[axis]) {
                const auto position = static_cast<std::int64_t>(rest % shape_[axis]);
                corner[axis] = position - position % chunks_->shape[axis];
                within += (position - corner[axis]) * stride;
                stride *= chunks_->shape[axis];
            }
            const std::uint64_t inRow =
                std::min(corner.back() + chunks_->shape.back(), shape_.back()) - first % shape_.back();
            const std::size_t count = std::min<std::uint64_t>(inRow, out.size() / width_);
            std::memcpy(out.data(), &chunkAt(corner)[within * width_], count * width_);
            first += count;
            out = out.subspan(count * width_);
        }
    }

private:
    const std::string& chunkAt(const std::vector<std::int64_t>& corner) {
        constexpr std::size_t mostBytesKept = 1U << 28U;
        if (const auto kept = decoded_.find(corner); kept != decoded_.end()) {
            return kept->second;
        }
        throwIfCancelled(stop_);
        if (decoded_.size() * chunkBytes_ > mostBytesKept) {
            decoded_.clear();
        }
        const auto stored = chunks_->stored.find(corner);
        if (stored == chunks_->stored.end()) {
            throw Error("a part of it was never written");
        }
        return decoded_[corner] = decode(stored->second);
    }

    std::string decode(const Chunks::Stored& stored) const {
        constexpr std::size_t checksumBytes = 4;
        std::string bytes = stored.bytes.readAll();
        for (std::size_t step = chunks_->filters.size(); step-- > 0;) {
            const std::int64_t filter = (stored.skippedFilters >> step & 1U) != 0 ? 0 : chunks_->filters[step];
            if (filter == Deflate) {
                auto size = static_cast<uLongf>(chunkBytes_ + checksumBytes);
                std::string inflated(size, '\0');
                const int status =
                    uncompress(reinterpret_cast<Bytef*>(inflated.data()), &size,
                               reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uLong>(bytes.size()));
                bytes = inflated.substr(0, status == Z_OK ? size : 0);
            } else if (filter == Shuffle) {
                bytes = unshuffled(bytes, width_);
            } else if (filter == Checksum) {
                bytes.resize(bytes.size() - std::min(bytes.size(), checksumBytes));
            }
        }
        if (bytes.size() != chunkBytes_) {
            throw Error("one of its chunks is damaged");
        }
        return bytes;
    }

    std::shared_ptr<const Chunks> chunks_;
    std::vector<std::int64_t> shape_;
    std::size_t width_;
    std::stop_token stop_;
    std::size_t chunkBytes_;
    std::map<std::vector<std::int64_t>, std::string> decoded_;
};

}  // namespace

void attachChunkedData(Tensor& tensor, Chunks chunks) {
    constexpr std::uint64_t mostElementsOfChunk = 1U << 26U;
    constexpr std::size_t mostFilters = 32;
    const std::uint64_t elements = elementCountOf(chunks.shape).value_or(0);
    const auto unknown =
        std::ranges::find_if(chunks.filters, [](std::int64_t filter) { return filter < Deflate || filter > Checksum; });
    if (unknown != chunks.filters.end()) {
        tensor.setProblem(DataState::Unsupported,
                          fmt::format("it needs HDF5's filter {}, which is not supported", *unknown));
    } else if (chunks.shape.size() != tensor.shape.size() || tensor.shape.empty() || elements == 0 ||
               elements > mostElementsOfChunk || chunks.filters.size() > mostFilters) {
        tensor.setProblem(DataState::Unsupported, "its chunks do not fit its shape, or are too large");
    } else if (checkDecodable(tensor)) {
        tensor.encoding = std::ranges::count(chunks.filters, Deflate) > 0 ? "compressed chunks" : "chunks";
        tensor.setData([shared = std::make_shared<const Chunks>(std::move(chunks)), shape = tensor.shape,
                        width = widthOf(tensor.dtype.element)](const std::stop_token& stop) {
            return std::make_unique<ChunkReader>(shared, shape, width, stop);
        });
    }
}

}  // namespace netloupe::hdf5
