#include "tests/support/meaning_checks.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "core/analysis/shapes/shapes.h"
#include "core/model/meaning.h"
#include "core/tensor/elements.h"

namespace netloupe::test {
namespace {

/// The sizes of a weight's axes, by what they run over.
struct WeightSizes {
    std::int64_t out = 1;
    std::int64_t in = 1;
    std::int64_t groups = 1;
    std::size_t kernelAxes = 0;
};

WeightSizes weightSizesOf(const std::vector<WeightAxis>& axes, const Shape& shape) {
    WeightSizes sizes;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        switch (axes[axis]) {
            case WeightAxis::Out: sizes.out = shape[axis].size; break;
            case WeightAxis::In: sizes.in = shape[axis].size; break;
            case WeightAxis::Group: sizes.groups = shape[axis].size; break;
            case WeightAxis::Kernel: ++sizes.kernelAxes; break;
            default: break;
        }
    }
    return sizes;
}

/// A size that is not a number contradicts nothing.
bool mayEqual(std::int64_t one, std::int64_t other) {
    return one <= 0 || other <= 0 || one == other;
}

bool mayDivide(std::int64_t divisor, std::int64_t dividend) {
    return divisor <= 0 || dividend <= 0 || dividend % divisor == 0;
}

/// Zero unless all sizes are numbers.
std::int64_t elementsIn(const Shape& shape) {
    const auto times = [](std::int64_t count, const Dimension& axis) {
        return count * std::max<std::int64_t>(axis.size, 0);
    };
    return std::accumulate(shape.begin(), shape.end(), std::int64_t{1}, times);
}

class MeaningChecker {
public:
    MeaningChecker(const Graph& graph, const Node& node, const Shapes& shapes, MeaningReport& report)
        : graph_(graph), node_(node), shapes_(shapes), report_(report) {}

    void check() {
        const OperatorKind kind = kindOf(node_);
        ++report_.nodes;
        if (kind == OperatorKind::Unknown && !node_.details->calls) {
            report_.withoutKind.push_back(node_.shownType());
        }
        checkDtypes();
        if (kind == OperatorKind::BatchNorm) {
            checkStatistics();
        } else if (kind == OperatorKind::Convolution || kind == OperatorKind::TransposedConvolution ||
                   kind == OperatorKind::MatrixProduct) {
            checkWeight(kind);
        }
    }

private:
    void expect(bool holds, std::string_view claim) {
        if (!holds) {
            report_.contradictions.push_back(fmt::format("{} '{}' belies that {}", node_.op->type, node_.name, claim));
        }
    }

    /// Empty if it is unknown.
    Shape shapeOf(ValueId value) const {
        return value == noValue ? Shape() : shapes_.typeOf(graph_[value]).shape.value_or(Shape());
    }
    Shape shapeOf(InputRole role) const { return shapeOf(inputWithRole(node_, role)); }

    /// Runtimes that track a layout for each tensor give these operators their channels first.
    std::int64_t channelsIn(const Shape& shape) const {
        const DataLayout layout = layoutOf(node_);
        if (shape.size() < 3 || layout == DataLayout::Unknown || layout == DataLayout::Blocked) {
            return -1;
        }
        return layout == DataLayout::ChannelsLast ? shape.back().size : shape[1].size;
    }

    void checkDtypes() {
        const std::vector<InputRole> roles = rolesOf(node_);
        for (std::size_t position = 0; position < roles.size(); ++position) {
            const ValueId input = node_.input(position);
            const ElementType type = input == noValue ? ElementType::Unknown : graph_[input].type->dtype.element;
            switch (roles[position]) {
                case InputRole::Scale:
                case InputRole::OperandScale:
                case InputRole::WeightScale:
                case InputRole::OutputScale: expect(!isInteger(type), "a scale is real"); break;
                case InputRole::Axes:
                case InputRole::NewShape:
                case InputRole::Pads:
                case InputRole::Sizes: expect(kindOf(type) != ElementKind::Float, "a size is whole"); break;
                default: break;
            }
        }
    }

    void checkStatistics() {
        const std::int64_t channels = channelsIn(shapeOf(InputRole::Data));
        for (const InputRole role : {InputRole::Weight, InputRole::Bias, InputRole::Mean, InputRole::Variance}) {
            const Shape shape = shapeOf(role);
            expect(shape.empty() || mayEqual(elementsIn(shape), channels), "there is a statistic for each channel");
        }
        const ValueId variance = inputWithRole(node_, InputRole::Variance);
        if (variance != noValue && graph_[variance].tensor && graph_[variance].tensor->state == DataState::Present) {
            const std::vector<double> numbers = allNumbers(*graph_[variance].tensor);
            expect(std::ranges::none_of(numbers, [](double number) { return number < 0; }), "no variance is negative");
        }
    }

    void checkWeight(OperatorKind kind) {
        const Shape weight = shapeOf(InputRole::Weight);
        const std::vector<WeightAxis> axes = weightAxesOf(node_, weight.size());
        // Only its format can unpack a weight that lies in blocks.
        if (axes.empty() && weight.size() > 1 && layoutOf(node_) != DataLayout::Blocked) {
            report_.withoutAxes.push_back(node_.shownType());
        }
        Shape data = shapeOf(InputRole::Data);
        Shape result = shapeOf(node_.firstOutput());
        if (axes.empty() || data.empty() || result.empty()) {
            return;
        }
        ++report_.weightsChecked;
        const WeightSizes sizes = weightSizesOf(axes, weight);
        if (kind == OperatorKind::MatrixProduct) {
            const bool isFeatureMap =
                result.size() > 3 && result.back().size == 1 && result[result.size() - 2].size == 1;
            const std::int64_t columns = result[result.size() - (isFeatureMap && sizes.out != 1 ? 3 : 1)].size;
            expect(mayEqual(sizes.out, columns), "the weight's outputs are the result's columns");
            expect(mayDivide(sizes.in, elementsIn(data)), "the data has rows as long as the weight's inputs");
            return;
        }
        const bool isTransposed = kind == OperatorKind::TransposedConvolution;
        // ncnn's data has no batch.
        if (sizes.kernelAxes + 1 == data.size() && layoutOf(node_) == DataLayout::ChannelsFirst) {
            data.insert(data.begin(), Dimension{1});
            result.insert(result.begin(), Dimension{1});
        }
        const auto fitsIn = isTransposed ? mayEqual : mayDivide;
        const auto fitsOut = isTransposed ? mayDivide : mayEqual;
        expect(fitsIn(sizes.in * sizes.groups, channelsIn(data)), "the weight's inputs are the data's channels");
        expect(fitsOut(sizes.out * sizes.groups, channelsIn(result)), "the weight's outputs are the result's channels");
        expect(sizes.kernelAxes + 2 == data.size(), "the kernel has the data's spatial axes");
        const Shape bias = shapeOf(InputRole::Bias);
        expect(bias.empty() || mayEqual(elementsIn(bias), channelsIn(result)), "there is a bias for each channel");
    }

    const Graph& graph_;
    const Node& node_;
    const Shapes& shapes_;
    MeaningReport& report_;
};

}  // namespace

MeaningReport checkMeanings(const Model& model) {
    const ShapesPtr shapes = inferShapes(model);
    MeaningReport report;
    for (const Graph& graph : model.graphs) {
        for (const Node& node : graph.nodes) {
            MeaningChecker(graph, node, *shapes, report).check();
        }
    }
    return report;
}

}  // namespace netloupe::test
