#include "core/tensor/dequantize.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/tensor/computed_data.h"
#include "core/tensor/elements.h"
#include "core/tensor/stored_data.h"

namespace netloupe {
namespace {

/// Which entry of the parameters belongs to an element.
struct EntryMap {
    std::uint64_t inner = 1;
    std::uint64_t length = 1;
    std::uint64_t block = 0;

    std::uint64_t blocks() const { return (length - 1) / block + 1; }
    std::uint64_t entryOf(std::uint64_t element) const {
        const std::uint64_t position = element / inner % length;
        return block == 0 ? position
                          : (element / inner / length * blocks() + position / block) * inner + element % inner;
    }
};

std::optional<EntryMap> entryMapFor(const Tensor& codes, const Quantization& quantization) {
    EntryMap map;
    std::uint64_t entries = 1;
    if (quantization.entryCount() != 1 && codes.elementCount() > 0) {
        const auto rank = std::ssize(codes.shape);
        if (!quantization.axis || *quantization.axis < -rank || *quantization.axis >= rank || quantization.block < 0) {
            return std::nullopt;
        }
        const std::int64_t axis = (*quantization.axis + rank) % rank;
        map = {*elementCountOf(std::span(codes.shape).subspan(axis + 1)), static_cast<std::uint64_t>(codes.shape[axis]),
               static_cast<std::uint64_t>(quantization.block)};
        entries = map.block == 0 ? map.length : codes.elementCount() / map.length * map.blocks();
    }
    for (const TensorPtr& part :
         {quantization.scales, quantization.zeroPoints, quantization.gains, quantization.offsets}) {
        if (part && part->elementCount() != entries && part->elementCount() != 1 && codes.elementCount() > 0) {
            return std::nullopt;
        }
    }
    return map;
}

class Dequantizer {
public:
    Dequantizer(const Tensor& codes, const Quantization& quantization, EntryMap map, const std::stop_token& stop)
        : codes_(codes, stop),
          map_(map),
          scales_(numbersOr(quantization.scales, 1, stop)),
          zeroPoints_(numbersOr(quantization.zeroPoints, 0, stop)),
          gains_(numbersOr(quantization.gains, 1, stop)),
          offsets_(numbersOr(quantization.offsets, 0, stop)),
          codebook_(quantization.codebook ? allNumbers(*quantization.codebook, stop) : std::vector<double>()) {}

    void operator()(std::uint64_t first, std::span<float> out) {
        const std::span<const double> codes = codes_.read(first, out.size());
        for (std::size_t i = 0; i < out.size(); ++i) {
            out[i] =
                static_cast<float>(codebook_.empty() ? linear(codes[i], map_.entryOf(first + i)) : lookUp(codes[i]));
        }
    }

private:
    static std::vector<double> numbersOr(const TensorPtr& tensor, double absent, const std::stop_token& stop) {
        return tensor ? allNumbers(*tensor, stop) : std::vector{absent};
    }

    double linear(double code, std::uint64_t entry) const {
        const auto of = [&](const std::vector<double>& part) { return part[part.size() == 1 ? 0 : entry]; };
        return (code - of(zeroPoints_)) * of(scales_) * of(gains_) + of(offsets_);
    }

    double lookUp(double code) const {
        if (!(code + 128 >= 0 && code + 128 < static_cast<double>(codebook_.size()))) {
            throw FormatError(fmt::format("the code {} has no entry in the codebook", code));
        }
        return codebook_[static_cast<std::size_t>(code + 128)];
    }

    NumberReader codes_;
    EntryMap map_;
    std::vector<double> scales_;
    std::vector<double> zeroPoints_;
    std::vector<double> gains_;
    std::vector<double> offsets_;
    std::vector<double> codebook_;
};

}  // namespace

TensorPtr dequantized(const TensorPtr& codes, const Quantization& quantization) {
    const auto real = std::make_shared<Tensor>(*codes);
    real->dtype = ElementType::Float32;
    if (codes->state != DataState::Present) {
        return real;
    }
    if (const std::optional<EntryMap> map = entryMapFor(*codes, quantization)) {
        real->setData(computedData<float>([codes, quantization, entries = *map](const std::stop_token& stop) {
            return Dequantizer(*codes, quantization, entries, stop);
        }));
    } else {
        real->setProblem(DataState::Unsupported,
                         fmt::format("its {} scales do not fit its shape", quantization.entryCount()));
    }
    return real;
}

Quantization linearQuantization(const std::vector<float>& scales, const std::vector<float>& zeroPoints,
                                std::optional<std::int64_t> axis) {
    const bool shifted = std::ranges::any_of(zeroPoints, [](float zeroPoint) { return zeroPoint != 0; });
    return {.scales = vectorOf(ElementType::Float32, scales),
            .zeroPoints = shifted ? vectorOf(ElementType::Float32, zeroPoints) : nullptr,
            .axis = scales.size() > 1 ? axis : std::nullopt};
}

}  // namespace netloupe
