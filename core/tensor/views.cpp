#include "core/tensor/views.h"

#include <algorithm>
#include <cstring>
#include <iterator>

#include "core/model/progress.h"

namespace netloupe {

namespace {

/// Neighbours in a permuted tensor lie far apart in its source. So this keeps a band of the result, and fills it in
/// the order of the source, with as few reads as it can.
class BandReader : public TensorReader {
public:
    BandReader(const Tensor& source, std::vector<std::size_t> order, const std::stop_token& stop)
        : source_(source.open(stop)),
          stop_(stop),
          width_(widthOf(source.dtype.element)),
          order_(std::move(order)),
          axes_(order_.size()) {
        std::uint64_t sourceStride = 1;
        std::uint64_t resultStride = 1;
        for (std::size_t axis = axes_.size(); axis-- > 0;) {
            axes_[axis].size = source.shape[axis];
            axes_[axis].sourceStride = sourceStride;
            axes_[order_[axis]].resultStride = resultStride;
            sourceStride *= source.shape[axis];
            resultStride *= source.shape[order_[axis]];
        }
    }

    void read(std::uint64_t first, std::span<std::byte> out) override {
        while (!out.empty()) {
            if (first < bandStart_ || first >= bandEnd_) {
                chooseBand(first);
            }
            const std::size_t count = std::min<std::uint64_t>(out.size() / width_, bandEnd_ - first);
            std::memcpy(out.data(), &band_[(first - bandStart_) * width_], count * width_);
            out = out.subspan(count * width_);
            first += count;
        }
    }

private:
    static constexpr std::uint64_t mostBandBytes = 32U << 20U;
    static constexpr std::uint64_t mostRunElements = 1U << 16U;

    /// An axis of the source, and the stretch of it that the band covers.
    struct Axis {
        std::uint64_t size = 1;
        std::uint64_t sourceStride = 1;
        std::uint64_t resultStride = 1;
        std::uint64_t start = 0;
        std::uint64_t length = 1;
    };

    void chooseBand(std::uint64_t element) {
        // It stays empty if reading fails.
        bandStart_ = bandEnd_ = 0;
        std::uint64_t count = 1;
        for (const std::size_t index : order_) {
            Axis& axis = axes_[index];
            const std::uint64_t step = std::max<std::uint64_t>(mostBandBytes / width_ / axis.resultStride, 1);
            const bool isWithinCut = count > 1;
            const std::uint64_t position = element / axis.resultStride % axis.size;
            axis.start = isWithinCut ? 0 : position / step * step;
            axis.length = isWithinCut ? axis.size : std::min(step, axis.size - axis.start);
            count *= axis.length;
            bandStart_ += axis.start * axis.resultStride;
        }

        band_.resize(count * width_);
        fillBand(count);
        bandEnd_ = bandStart_ + count;
    }

    /// How many elements of the band follow one another in the source.
    std::uint64_t runLength() const {
        std::uint64_t length = 1;
        for (std::size_t axis = axes_.size(); axis-- > 0;) {
            length *= axes_[axis].length;
            if (axes_[axis].length != axes_[axis].size) {
                break;
            }
        }
        return length;
    }

    void fillBand(std::uint64_t count) {
        const std::uint64_t run = runLength();
        std::vector<std::uint64_t> position(axes_.size());
        std::vector<std::byte> elements;
        std::uint64_t target = 0;
        for (std::uint64_t done = 0; done < count; done += elements.size() / width_) {
            throwIfCancelled(stop_);
            std::uint64_t first = 0;
            for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
                first += (axes_[axis].start + position[axis]) * axes_[axis].sourceStride;
            }
            elements.resize(std::min(run - done % run, mostRunElements) * width_);
            source_->read(first, elements);
            for (std::size_t at = 0; at < elements.size(); at += width_) {
                std::memcpy(&band_[target * width_], &elements[at], width_);
                target = advance(position, target);
            }
        }
    }

    /// Steps to the next element in the order of the source, and returns its place in the band.
    std::uint64_t advance(std::vector<std::uint64_t>& position, std::uint64_t target) const {
        for (std::size_t axis = axes_.size(); axis-- > 0;) {
            if (++position[axis] < axes_[axis].length) {
                return target + axes_[axis].resultStride;
            }
            target -= (position[axis] - 1) * axes_[axis].resultStride;
            position[axis] = 0;
        }
        return target;
    }

    std::unique_ptr<TensorReader> source_;
    std::stop_token stop_;
    std::size_t width_;
    std::vector<std::size_t> order_;
    std::vector<Axis> axes_;
    std::vector<std::byte> band_;
    std::uint64_t bandStart_ = 0;
    std::uint64_t bandEnd_ = 0;
};

/// It has a name so that permuting it again can go back to its source.
struct PermutedData {
    TensorPtr source;
    std::vector<std::size_t> order;
    std::vector<std::int64_t> shape;

    std::unique_ptr<TensorReader> operator()(const std::stop_token& stop) const {
        return std::make_unique<BandReader>(*source, order, stop);
    }
};

bool movesElements(const Tensor& source, std::span<const std::size_t> order) {
    std::vector<std::size_t> longAxes;
    std::ranges::copy_if(order, std::back_inserter(longAxes), [&](std::size_t axis) { return source.shape[axis] > 1; });
    return source.elementCount() > 0 && !std::ranges::is_sorted(longAxes);
}

}  // namespace

TensorPtr reshaped(const TensorPtr& source, std::vector<std::int64_t> shape) {
    if (shape == source->shape) {
        return source;
    }
    const auto result = std::make_shared<Tensor>(*source);
    result->shape = std::move(shape);
    return result;
}

TensorPtr permuted(const TensorPtr& source, std::span<const std::size_t> order) {
    PermutedData data{source, {order.begin(), order.end()}, {}};
    for (const std::size_t axis : order) {
        data.shape.push_back(source->shape[axis]);
    }
    if (const auto* earlier = source->data.target<PermutedData>();
        earlier != nullptr && earlier->shape == source->shape) {
        data.source = earlier->source;
        std::ranges::transform(order, data.order.begin(), [&](std::size_t axis) { return earlier->order[axis]; });
    }
    if (source->state != DataState::Present || !movesElements(*data.source, data.order)) {
        return reshaped(data.source, data.shape);
    }

    const auto result = std::make_shared<Tensor>(*source);
    result->shape = data.shape;
    result->setData(std::move(data));
    return result;
}

std::vector<std::size_t> inverseOf(std::span<const std::size_t> order) {
    std::vector<std::size_t> inverse(order.size());
    for (std::size_t axis = 0; axis < order.size(); ++axis) {
        inverse[order[axis]] = axis;
    }
    return inverse;
}

}  // namespace netloupe
