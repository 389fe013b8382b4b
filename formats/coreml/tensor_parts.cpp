#include "formats/coreml/tensor_parts.h"

#include <algorithm>

#include "core/model/errors.h"
#include "core/tensor/elements.h"

namespace netloupe::coreml {
namespace {

class TensorBytes : public Source {
public:
    explicit TensorBytes(TensorPtr tensor) : tensor_(std::move(tensor)) {}

    const std::string& name() const override { return tensor_->name; }
    std::uint64_t size() const override { return tensor_->elementCount(); }
    void read(std::uint64_t offset, std::span<std::byte> out) const override { tensor_->open()->read(offset, out); }
    SourcePtr openSideFile(std::string_view /*relativePath*/) const override {
        throw Error("a tensor has no side files");
    }

private:
    TensorPtr tensor_;
};

class MaskedReader : public TensorReader {
public:
    MaskedReader(const Tensor& values, const Tensor& mask, const std::stop_token& stop)
        : values_(values.open(stop)), mask_(mask, stop), width_(widthOf(values.dtype.element)) {}

    void read(std::uint64_t first, std::span<std::byte> out) override {
        values_->read(first, out);
        const std::span<const double> bits = mask_.read(first, out.size() / width_);
        for (std::size_t index = 0; index < bits.size(); ++index) {
            if (bits[index] == 0) {
                std::ranges::fill(out.subspan(index * width_, width_), std::byte{0});
            }
        }
    }

private:
    std::unique_ptr<TensorReader> values_;
    NumberReader mask_;
    std::size_t width_;
};

}  // namespace

ByteRange bytesWithin(const TensorPtr& tensor) {
    if (tensor->dtype.element != ElementType::UInt8) {
        throw Error("its codes are not stored as bytes");
    }
    return ByteRange(std::make_shared<TensorBytes>(tensor));
}

TensorData maskedData(const TensorPtr& values, const TensorPtr& mask) {
    return [values, mask](const std::stop_token& stop) { return std::make_unique<MaskedReader>(*values, *mask, stop); };
}

}  // namespace netloupe::coreml
