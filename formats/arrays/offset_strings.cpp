#include "formats/arrays/offset_strings.h"

#include <array>

#include "core/tensor/stored_data.h"
#include "formats/binary/paged_bytes.h"

namespace netloupe {
namespace {

class OffsetStringReader : public TensorReader {
public:
    explicit OffsetStringReader(ByteRange bytes) : bytes_(std::move(bytes)) {}

    void readStrings(std::uint64_t first, std::span<std::string> out) override {
        for (std::size_t i = 0; i < out.size(); ++i) {
            const auto [start, end] =
                bytes_.scalar<std::array<std::uint32_t, 2>>(4 * (first + i + 1), "a string's offset");
            out[i] = bytes_.text(start, end - start, "a string");
        }
    }

private:
    PagedBytes bytes_;
};

}  // namespace

void attachOffsetStrings(Tensor& tensor, const ByteRange& bytes) {
    tensor.storedBytes = bytes.size();
    if (!checkDecodable(tensor)) {
        return;
    }
    if (bytes.size() / 4 < tensor.elementCount() + 2 ||
        PagedBytes(bytes).scalar<std::uint32_t>(0, "the count of strings") != tensor.elementCount()) {
        tensor.setProblem(DataState::Missing, "its buffer holds another number of strings than its shape says");
    } else {
        tensor.setData([bytes](const std::stop_token&) { return std::make_unique<OffsetStringReader>(bytes); });
    }
}

}  // namespace netloupe
