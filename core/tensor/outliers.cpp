#include "core/tensor/outliers.h"

#include <algorithm>
#include <cmath>

#include "core/tensor/elements.h"

namespace netloupe {
namespace {

void widenRange(ChannelRanges& ranges, std::uint64_t position, double low, double high) {
    const std::size_t entry = position / ranges.step;
    ranges.lows[entry] = std::fmin(ranges.lows[entry], low);
    ranges.highs[entry] = std::fmax(ranges.highs[entry], high);
}

/// The numbers lie along the last of the axes, from the element `first` on.
void addRun(std::vector<ChannelRanges>& axes, const Tensor& tensor, std::uint64_t first,
            std::span<const double> numbers) {
    const std::uint64_t start = first % tensor.shape[axes.back().axis];
    double low = NAN;
    double high = NAN;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (std::isfinite(numbers[i])) {
            widenRange(axes.back(), start + i, numbers[i], numbers[i]);
            low = std::fmin(low, numbers[i]);
            high = std::fmax(high, numbers[i]);
        }
    }
    for (std::size_t axis = axes.size() - 1; axis-- > 0;) {
        first /= tensor.shape[axes[axis + 1].axis];
        widenRange(axes[axis], first % tensor.shape[axes[axis].axis], low, high);
    }
}

bool outweighs(double number, double other) {
    return std::isfinite(other) && !(std::abs(number) <= std::abs(other));
}

}  // namespace

double ChannelRanges::magnitudeAt(std::size_t entry) const {
    return std::isnan(lows[entry]) ? 0 : std::max(-lows[entry], highs[entry]);
}

std::size_t ChannelRanges::widestEntry() const {
    std::size_t widest = 0;
    for (std::size_t entry = 0; entry < lows.size(); ++entry) {
        widest = magnitudeAt(entry) > magnitudeAt(widest) ? entry : widest;
    }
    return widest;
}

double ChannelRanges::spread() const {
    std::vector<double> magnitudes;
    for (std::size_t entry = 0; entry < lows.size(); ++entry) {
        magnitudes.push_back(magnitudeAt(entry));
    }
    const auto median = magnitudes.begin() + (std::ssize(magnitudes) - 1) / 2;
    std::ranges::nth_element(magnitudes, median);
    const double largest = magnitudeAt(widestEntry());
    return largest > 0 ? largest / *median : 1;
}

std::vector<ChannelRanges> channelRangesOf(const Tensor& tensor, const Progress& progress) {
    constexpr std::int64_t mostEntries = 1 << 16;
    std::vector<ChannelRanges> axes;
    for (std::size_t axis = 0; axis < tensor.shape.size() && tensor.elementCount() > 0; ++axis) {
        if (const std::int64_t size = tensor.shape[axis]; size > 1) {
            const std::int64_t step = (size - 1) / mostEntries + 1;
            const std::vector<double> unseen((size - 1) / step + 1, NAN);
            axes.push_back({axis, step, unseen, unseen});
        }
    }
    if (axes.empty()) {
        return axes;
    }
    NumberReader reader(tensor, progress.stop);
    const std::uint64_t length = tensor.shape[axes.back().axis];
    forEachChunk(tensor.elementCount(), progress, [&](std::uint64_t first, std::size_t count) {
        for (std::span<const double> rest = reader.read(first, count); !rest.empty();) {
            const std::size_t run = std::min<std::uint64_t>(rest.size(), length - first % length);
            addRun(axes, tensor, first, rest.first(run));
            first += run;
            rest = rest.subspan(run);
        }
    });
    return axes;
}

ShrunkPlane shrinkByMagnitude(const Tensor& tensor, const ElementPlane& plane, std::int64_t longestSide,
                              const Progress& progress) {
    constexpr std::uint64_t longestRead = 1U << 14U;
    const std::array cells{std::min(plane.sizes[0], longestSide), std::min(plane.sizes[1], longestSide)};
    ShrunkPlane shrunk{cells[1], std::vector<double>(cells[0] * cells[1])};
    shrunk.sources.assign(shrunk.values.size(), {-1, -1});
    // The elements are read in the order of the file.
    const std::size_t inner =
        plane.sizes[1] == 1 || (plane.sizes[0] > 1 && plane.strides[0] < plane.strides[1]) ? 0 : 1;
    const std::uint64_t stride = std::max<std::uint64_t>(plane.strides[inner], 1);
    const auto perRead = static_cast<std::int64_t>(stride <= 64 ? longestRead / stride : 1);
    NumberReader reader(tensor, progress.stop);
    std::array<std::int64_t, 2> at{};
    for (; at[1 - inner] < plane.sizes[1 - inner]; ++at[1 - inner]) {
        for (at[inner] = 0; at[inner] < plane.sizes[inner];) {
            progress.throwIfCancelled();
            const std::int64_t count = std::min(perRead, plane.sizes[inner] - at[inner]);
            const std::span<const double> numbers = reader.read(
                plane.first + at[0] * plane.strides[0] + at[1] * plane.strides[1], (count - 1) * stride + 1);
            for (std::int64_t i = 0; i < count; ++i, ++at[inner]) {
                const std::size_t cell =
                    at[0] * cells[0] / plane.sizes[0] * cells[1] + at[1] * cells[1] / plane.sizes[1];
                if (shrunk.sources[cell][0] < 0 || outweighs(numbers[i * stride], shrunk.values[cell])) {
                    shrunk.values[cell] = numbers[i * stride];
                    shrunk.sources[cell] = at;
                }
            }
        }
    }
    return shrunk;
}

}  // namespace netloupe
