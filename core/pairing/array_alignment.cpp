#include "core/pairing/array_alignment.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace netloupe::pairing {
namespace {

using AxisOrder = std::vector<std::size_t>;
using AxisSizes = std::vector<std::int64_t>;

// By chance, no order halves the error of another.
constexpr double clearGainInDecibels = 3;

AxisSizes withoutOnes(AxisSizes shape) {
    std::erase(shape, 1);
    return shape;
}

/// Reads an array as if its axes were in another order.
class ReorderedView {
public:
    ReorderedView(const AxisSizes& shape, const AxisOrder& order) {
        for (const std::size_t axis : order) {
            sizes_.push_back(shape[axis]);
            strides_.push_back(std::accumulate(shape.begin() + static_cast<std::ptrdiff_t>(axis) + 1, shape.end(),
                                               std::int64_t{1}, std::multiplies()));
        }
    }

    const AxisSizes& shape() const { return sizes_; }

    std::size_t sourceOf(std::size_t position) const {
        std::size_t source = 0;
        for (std::size_t axis = sizes_.size(); axis-- > 0;) {
            source += position % sizes_[axis] * strides_[axis];
            position /= sizes_[axis];
        }
        return source;
    }

private:
    AxisSizes sizes_;
    AxisSizes strides_;
};

/// Those that give the wanted shape come first. If there is none, one side has joined some axes.
std::vector<AxisOrder> possibleOrders(const AxisSizes& wanted, const AxisSizes& found) {
    constexpr std::size_t mostAxesTried = 5;
    AxisOrder order(found.size());
    std::iota(order.begin(), order.end(), 0);
    std::vector<AxisOrder> all{order};
    while (found.size() <= mostAxesTried && std::ranges::next_permutation(order).found) {
        all.push_back(order);
    }
    const auto others = std::stable_partition(
        all.begin(), all.end(), [&](const AxisOrder& tried) { return ReorderedView(found, tried).shape() == wanted; });
    if (others != all.begin()) {
        all.erase(others, all.end());
    }
    return all;
}

ErrorSums sumsOver(const NumberArray& wanted, const NumberArray& found, const ReorderedView& view, std::size_t step) {
    ErrorSums sums;
    for (std::size_t position = 0; position < wanted.numbers.size(); position += step) {
        sums.add(wanted.numbers[position], found.numbers[view.sourceOf(position)]);
    }
    return sums;
}

/// About so many elements, at a spacing that is no multiple of an axis.
std::size_t samplingStep(std::size_t count) {
    constexpr std::size_t sampled = 4096;
    std::size_t step = count / sampled + 1;
    while (std::gcd(step, count) > 1) {
        ++step;
    }
    return step;
}

}  // namespace

NumberArray NumberArray::slice(std::size_t axis, std::int64_t first, std::int64_t count) const {
    NumberArray part{shape, {}};
    part.shape[axis] = count;
    const std::int64_t inner = std::accumulate(shape.begin() + static_cast<std::ptrdiff_t>(axis) + 1, shape.end(),
                                               std::int64_t{1}, std::multiplies());
    for (std::int64_t start = first * inner; start < std::ssize(numbers); start += shape[axis] * inner) {
        part.numbers.insert(part.numbers.end(), numbers.begin() + start, numbers.begin() + start + count * inner);
    }
    return part;
}

bool undoBlocks(NumberArray& images, const NumberArray& other) {
    if (images.shape.size() != 4 || other.shape.size() != 4 || images.shape[1] < other.shape[1]) {
        return false;
    }
    const std::int64_t channels = images.shape[1];
    const std::int64_t pixels = images.shape[2] * images.shape[3];
    std::optional<NumberArray> best;
    std::int64_t bestBlock = 1;
    double bestLikeness = -1;
    for (const std::int64_t block : {1, 4, 8, 16}) {
        if (channels % block != 0 || channels - other.shape[1] >= (block == 1 ? 1 : block)) {
            continue;
        }
        const ReorderedView view({images.shape[0], channels / block, pixels, block}, {0, 1, 3, 2});
        NumberArray ordered{images.shape, images.numbers};
        for (std::size_t position = 0; position < ordered.numbers.size(); ++position) {
            ordered.numbers[position] = images.numbers[view.sourceOf(position)];
        }
        ordered = ordered.slice(1, 0, other.shape[1]);
        if (ordered.numbers.size() != other.numbers.size()) {
            return false;
        }
        const double likeness =
            sumsOver(other, ordered, {{std::ssize(other.numbers)}, {0}}, samplingStep(other.numbers.size()))
                .signalToNoiseAfterScaling();
        if (likeness > bestLikeness) {
            best = std::move(ordered);
            bestBlock = block;
            bestLikeness = likeness + (block == 1 ? clearGainInDecibels : 0);
        }
    }
    if (bestBlock > 1) {
        images = std::move(*best);
    }
    return bestBlock > 1;
}

AlignedError alignedErrorOf(const NumberArray& wanted, const NumberArray& found) {
    const AxisSizes shape = withoutOnes(found.shape);
    const std::vector<AxisOrder> orders = possibleOrders(withoutOnes(wanted.shape), shape);
    const std::size_t step = samplingStep(wanted.numbers.size());
    const auto likenessIn = [&](const AxisOrder& order) {
        return sumsOver(wanted, found, ReorderedView(shape, order), step).signalToNoiseAfterScaling();
    };
    const AxisOrder* best = orders.data();
    double bestLikeness = orders.size() > 1 ? likenessIn(*best) + clearGainInDecibels : 0;
    for (const AxisOrder& order : std::span(orders).subspan(1)) {
        if (const double likeness = likenessIn(order); likeness > bestLikeness) {
            best = &order;
            bestLikeness = likeness;
        }
    }
    return {sumsOver(wanted, found, ReorderedView(shape, *best), 1), !std::ranges::is_sorted(*best)};
}

}  // namespace netloupe::pairing
