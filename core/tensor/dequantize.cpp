#include "core/tensor/dequantize.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/tensor/computed_data.h"
#include "core/tensor/elements.h"
#include "core/tensor/entry_map.h"
#include "core/tensor/stored_data.h"

namespace netloupe {
namespace {

/// One part of a quantisation, read for stretches of the tensor's elements.
class PartReader {
public:
    /// The part, if there is one, must fit.
    PartReader(const TensorPtr& part, double absent, const Quantization& quantization, const Tensor& subject,
               const std::stop_token& stop)
        : entries_(part ? allNumbers(*part, stop) : std::vector{absent}),
          map_(part ? EntryMap::of(*part, quantization, subject.shape).value() : EntryMap()) {}

    /// The result holds until the next call.
    std::span<const double> read(std::uint64_t first, std::size_t count) {
        if (entries_.size() == 1) {
            numbers_.resize(count, entries_[0]);
        } else {
            numbers_.resize(count);
            map_.spread(entries_, first, numbers_);
        }
        return numbers_;
    }

private:
    std::vector<double> entries_;
    EntryMap map_;
    std::vector<double> numbers_;
};

class Dequantizer {
public:
    Dequantizer(const Tensor& codes, const Quantization& quantization, const std::stop_token& stop)
        : codes_(codes, stop),
          scales_(quantization.scales, 1, quantization, codes, stop),
          zeroPoints_(quantization.zeroPoints, 0, quantization, codes, stop),
          gains_(quantization.gains, 1, quantization, codes, stop),
          offsets_(quantization.offsets, 0, quantization, codes, stop),
          codebook_(quantization.codebook ? allNumbers(*quantization.codebook, stop) : std::vector<double>()) {}

    void operator()(std::uint64_t first, std::span<float> out) {
        const std::span<const double> codes = codes_.read(first, out.size());
        if (!codebook_.empty()) {
            std::ranges::transform(codes, out.begin(), [&](double code) { return lookUp(code); });
            return;
        }
        const std::span<const double> scales = scales_.read(first, out.size());
        const std::span<const double> zeroPoints = zeroPoints_.read(first, out.size());
        const std::span<const double> gains = gains_.read(first, out.size());
        const std::span<const double> offsets = offsets_.read(first, out.size());
        for (std::size_t i = 0; i < out.size(); ++i) {
            out[i] = static_cast<float>((codes[i] - zeroPoints[i]) * scales[i] * gains[i] + offsets[i]);
        }
    }

private:
    float lookUp(double code) const {
        if (!(code + 128 >= 0 && code + 128 < static_cast<double>(codebook_.size()))) {
            throw FormatError(fmt::format("the code {} has no entry in the codebook", code));
        }
        return static_cast<float>(codebook_[static_cast<std::size_t>(code + 128)]);
    }

    NumberReader codes_;
    PartReader scales_;
    PartReader zeroPoints_;
    PartReader gains_;
    PartReader offsets_;
    std::vector<double> codebook_;
};

class Quantizer {
public:
    Quantizer(const Tensor& reals, const Quantization& quantization, ElementType type, const std::stop_token& stop)
        : reals_(reals, stop),
          scales_(quantization.scales, 1, quantization, reals, stop),
          zeroPoints_(quantization.zeroPoints, 0, quantization, reals, stop),
          codeCount_(std::ldexp(1, static_cast<int>(bitsOf(type)))),
          lowest_(kindOf(type) == ElementKind::Signed ? -codeCount_ / 2 : 0) {}

    void operator()(std::uint64_t first, std::span<std::int32_t> out) {
        const std::span<const double> reals = reals_.read(first, out.size());
        const std::span<const double> scales = scales_.read(first, out.size());
        const std::span<const double> zeroPoints = zeroPoints_.read(first, out.size());
        for (std::size_t i = 0; i < out.size(); ++i) {
            // Runtimes divide in single precision, and round halves to even.
            const double code = std::nearbyint(static_cast<float>(reals[i] / scales[i])) + zeroPoints[i];
            out[i] = static_cast<std::int32_t>(std::fmin(std::fmax(code, lowest_), lowest_ + codeCount_ - 1));
        }
    }

private:
    NumberReader reals_;
    PartReader scales_;
    PartReader zeroPoints_;
    double codeCount_;
    double lowest_;
};

/// A copy of the subject that has no problem only if it, and every part, has data and fits.
std::shared_ptr<Tensor> convertibleCopy(const Tensor& subject, const Quantization& quantization, ElementType type) {
    auto copy = std::make_shared<Tensor>(subject);
    copy->dtype = type;
    for (const auto& [name, part] : {std::pair("scale", quantization.scales),
                                     {"zero point", quantization.zeroPoints},
                                     {"gain", quantization.gains},
                                     {"offset", quantization.offsets}}) {
        if (!part || copy->state != DataState::Present) {
            continue;
        }
        if (part->state != DataState::Present) {
            copy->setProblem(part->state,
                             fmt::format("its {} cannot be read: {}", name,
                                         part->problem.empty() ? "the file holds no data for it" : part->problem));
        } else if (!EntryMap::of(*part, quantization, subject.shape)) {
            copy->setProblem(DataState::Unsupported,
                             fmt::format("its {} {}s do not fit its shape", part->elementCount(), name));
        }
    }
    return copy;
}

}  // namespace

TensorPtr dequantized(const TensorPtr& codes, const Quantization& quantization) {
    const std::shared_ptr<Tensor> real = convertibleCopy(*codes, quantization, ElementType::Float32);
    if (real->state == DataState::Present) {
        real->setData(computedData<float>(
            [codes, quantization](const std::stop_token& stop) { return Dequantizer(*codes, quantization, stop); }));
    }
    return real;
}

TensorPtr quantized(const TensorPtr& reals, const Quantization& quantization, ElementType type) {
    const std::shared_ptr<Tensor> codes = convertibleCopy(*reals, quantization, ElementType::Int32);
    if (codes->state == DataState::Present) {
        codes->setData(computedData<std::int32_t>([reals, quantization, type](const std::stop_token& stop) {
            return Quantizer(*reals, quantization, type, stop);
        }));
    }
    return codes;
}

Quantization linearQuantization(const std::vector<float>& scales, const std::vector<float>& zeroPoints,
                                std::optional<std::int64_t> axis) {
    const bool shifted = std::ranges::any_of(zeroPoints, [](float zeroPoint) { return zeroPoint != 0; });
    return {.scales = vectorOf(ElementType::Float32, scales),
            .zeroPoints = shifted ? vectorOf(ElementType::Float32, zeroPoints) : nullptr,
            .axis = scales.size() > 1 ? axis : std::nullopt};
}

}  // namespace netloupe
