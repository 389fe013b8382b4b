#include "core/tensor/trial_quantization.h"

#include <algorithm>
#include <cmath>

#include "core/tensor/elements.h"

namespace netloupe {
namespace {

class RoundingNoise {
public:
    RoundingNoise(const Tensor& weight, double highestCode, const Progress& progress)
        : reader_(weight, progress.stop), highestCode_(highestCode), quiet_{progress.stop, {}} {}

    /// These elements have a scale for each `block` of them.
    void add(std::uint64_t first, std::uint64_t count, std::uint64_t block) {
        constexpr std::uint64_t longestRead = 1U << 16U;
        for (std::uint64_t done = 0; done < count; done += std::max(block, longestRead / block * block)) {
            quiet_.throwIfCancelled();
            if (block > longestRead) {
                addLongBlock(first + done, block);
                continue;
            }
            for (auto rest = reader_.read(first + done, std::min(count - done, longestRead / block * block));
                 !rest.empty();) {
                const auto numbers = rest.first(std::min<std::uint64_t>(block, rest.size()));
                addRounded(numbers, largestIn(numbers));
                rest = rest.subspan(numbers.size());
            }
        }
    }

    std::optional<double> signalToNoise() const {
        return signal_ > 0 && std::isfinite(signal_) ? std::optional(10 * std::log10(signal_ / noise_)) : std::nullopt;
    }

private:
    static double largestIn(std::span<const double> numbers) {
        double largest = 0;
        std::ranges::for_each(numbers, [&](double number) { largest = std::max(largest, std::abs(number)); });
        return largest;
    }

    void addLongBlock(std::uint64_t first, std::uint64_t count) {
        double largest = 0;
        forEachChunk(count, quiet_, [&](std::uint64_t at, std::size_t size) {
            largest = std::max(largest, largestIn(reader_.read(first + at, size)));
        });
        forEachChunk(count, quiet_,
                     [&](std::uint64_t at, std::size_t size) { addRounded(reader_.read(first + at, size), largest); });
    }

    void addRounded(std::span<const double> numbers, double largest) {
        const double scale = largest > 0 ? largest / highestCode_ : 1;
        for (const double number : numbers) {
            const double error = number - std::nearbyint(number / scale) * scale;
            signal_ += number * number;
            noise_ += error * error;
        }
    }

    NumberReader reader_;
    double highestCode_;
    Progress quiet_;
    double signal_ = 0;
    double noise_ = 0;
};

}  // namespace

std::optional<double> signalToNoiseAfter(QuantizationTrial trial, const Tensor& weight, const Progress& progress) {
    constexpr std::uint64_t blockLength = 32;
    const std::uint64_t count = weight.elementCount();
    if (weight.shape.size() < 2 || count == 0 || kindOf(weight.dtype.element) != ElementKind::Float) {
        return std::nullopt;
    }
    const std::uint64_t rowLength = count / weight.shape[0];
    RoundingNoise noise(weight, trial == QuantizationTrial::Int4PerBlock ? 7 : 127, progress);
    if (trial == QuantizationTrial::Int4PerBlock) {
        for (std::uint64_t first = 0; first < count; first += rowLength) {
            noise.add(first, rowLength, blockLength);
        }
    } else {
        noise.add(0, count, trial == QuantizationTrial::Int8PerTensor ? count : rowLength);
    }
    return noise.signalToNoise();
}

}  // namespace netloupe
