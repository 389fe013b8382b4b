#include "formats/protobuf/varint_data.h"

#include <algorithm>
#include <cstring>

#include "core/model/progress.h"
#include "formats/binary/paged_bytes.h"

namespace netloupe {
namespace {

/// Varints differ in length, so an element is found by reading on from the nearest position that was noted.
class VarintReader : public TensorReader {
public:
    VarintReader(ByteRange field, std::size_t width, std::stop_token stop)
        : bytes_(std::move(field)), width_(width), stop_(std::move(stop)) {}

    void read(std::uint64_t first, std::span<std::byte> out) override {
        const std::uint64_t end = first + out.size() / width_;
        const std::size_t mark = std::min<std::uint64_t>(first / markSpacing, marks_.size() - 1);
        std::uint64_t at = marks_[mark];
        for (std::uint64_t element = mark * markSpacing; element < end; ++element) {
            if (element == marks_.size() * markSpacing) {
                throwIfCancelled(stop_);
                marks_.push_back(at);
            }
            const std::uint64_t value = bytes_.varint(at, "an element of the tensor");
            if (element >= first) {
                std::memcpy(&out[(element - first) * width_], &value, width_);
            }
        }
    }

private:
    static constexpr std::uint64_t markSpacing = 1024;

    PagedBytes bytes_;
    std::size_t width_;
    std::stop_token stop_;
    std::vector<std::uint64_t> marks_{0};
};

}  // namespace

std::uint64_t countVarints(const ByteRange& field, const std::stop_token& stop) {
    constexpr std::uint64_t step = 1U << 20U;
    std::uint64_t count = 0;
    for (std::uint64_t at = 0; at < field.size(); at += step) {
        throwIfCancelled(stop);
        count += std::ranges::count_if(field.from(at).head(step), [](unsigned char byte) { return byte < 0x80U; });
    }
    return count;
}

TensorData varintData(ByteRange field, std::size_t width) {
    return [field = std::move(field), width](const std::stop_token& stop) {
        return std::make_unique<VarintReader>(field, width, stop);
    };
}

}  // namespace netloupe
