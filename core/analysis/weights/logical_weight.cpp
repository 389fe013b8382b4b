#include "core/analysis/weights/logical_weight.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/tensor/views.h"

namespace netloupe {

namespace {

/// The axis of the common order that this one becomes, or joins.
int commonRankOf(WeightAxis axis, bool groupsSpanInputs) {
    switch (axis) {
        case WeightAxis::Batch: return 0;
        case WeightAxis::Out: return 1;
        case WeightAxis::Group: return groupsSpanInputs ? 2 : 1;
        case WeightAxis::Kernel: return 3;
        default: return 2;
    }
}

struct Rearrangement {
    std::vector<std::size_t> order;
    /// After axes are joined.
    std::vector<std::int64_t> shape;
};

Rearrangement intoCommonOrder(const Tensor& values, std::span<const WeightAxis> axes) {
    // Groups belong to the channels that are listed first, as they do where they have no axis.
    const bool groupsSpanInputs = std::ranges::find(axes, WeightAxis::In) < std::ranges::find(axes, WeightAxis::Out);
    const auto rankOf = [&](std::size_t axis) { return commonRankOf(axes[axis], groupsSpanInputs); };

    std::vector<std::size_t> order(axes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(
        order, {}, [&](std::size_t axis) { return std::pair(rankOf(axis), axes[axis] != WeightAxis::Group); });

    std::vector<std::int64_t> shape;
    for (std::size_t i = 0; i < order.size(); ++i) {
        const bool isChannels = axes[order[i]] != WeightAxis::Batch && axes[order[i]] != WeightAxis::Kernel;
        const bool joins = isChannels && i > 0 && rankOf(order[i - 1]) == rankOf(order[i]) && values.elementCount() > 0;
        if (joins) {
            shape.back() *= values.shape[order[i]];
        } else {
            shape.push_back(values.shape[order[i]]);
        }
    }
    // Each output of a depthwise filter has one input, for which it stores no axis.
    const bool lacksInputs =
        std::ranges::count(axes, WeightAxis::Group) > 0 &&
        std::ranges::count(axes, WeightAxis::In) + std::ranges::count(axes, WeightAxis::Packed) == 0;
    if (lacksInputs) {
        shape.insert(shape.begin() + 1, 1);
    }
    return {std::move(order), std::move(shape)};
}

}  // namespace

TensorPtr LogicalWeight::inCommonOrder() const {
    if (axes.empty()) {
        return values;
    }
    const Rearrangement common = intoCommonOrder(*values, axes);
    return reshaped(permuted(values, common.order), common.shape);
}

std::vector<std::int64_t> LogicalWeight::shapeInCommonOrder() const {
    return axes.empty() ? values->shape : intoCommonOrder(*values, axes).shape;
}

}  // namespace netloupe
