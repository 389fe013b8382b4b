#include "core/tensor/repeated_data.h"

#include <algorithm>

#include "core/model/errors.h"
#include "core/tensor/stored_data.h"

namespace netloupe {
namespace {

class RepeatingReader : public TensorReader {
public:
    RepeatingReader(std::unique_ptr<TensorReader> leading, std::uint64_t count, std::size_t width)
        : leading_(std::move(leading)), count_(count), last_(width) {
        if (count > 0) {
            leading_->read(count - 1, last_);
        }
    }

    void read(std::uint64_t first, std::span<std::byte> out) override {
        const std::size_t width = last_.size();
        const std::size_t stored = std::min<std::uint64_t>(count_ - std::min(first, count_), out.size() / width);
        if (stored > 0) {
            leading_->read(first, out.first(stored * width));
        }
        for (std::size_t at = stored * width; at < out.size(); at += width) {
            std::ranges::copy(last_, out.subspan(at).begin());
        }
    }

private:
    std::unique_ptr<TensorReader> leading_;
    std::uint64_t count_;
    std::vector<std::byte> last_;
};

}  // namespace

void attachRepeatedData(Tensor& tensor, TensorData leading, std::uint64_t count) {
    constexpr std::uint64_t mostRepeated = std::uint64_t{1} << 28U;
    if (!checkDecodable(tensor)) {
        return;
    }
    if (count > tensor.elementCount() || tensor.dtype == ElementType::String) {
        tensor.setProblem(DataState::Missing, "its elements do not fit its shape");
    } else if (tensor.elementCount() - count > mostRepeated) {
        tensor.setProblem(DataState::Unsupported, "it repeats one element more often than the limit");
    } else if (count == tensor.elementCount() && count > 0) {
        tensor.setData(std::move(leading));
    } else {
        tensor.encoding = count < tensor.elementCount() ? "the last element repeats" : "";
        tensor.setData(
            [leading = std::move(leading), count, width = widthOf(tensor.dtype.element)](const std::stop_token& stop) {
                return std::make_unique<RepeatingReader>(count > 0 ? leading(stop) : nullptr, count, width);
            });
    }
}

}  // namespace netloupe
