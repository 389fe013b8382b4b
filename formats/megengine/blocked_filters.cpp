#include "formats/megengine/blocked_filters.h"

#include <string>
#include <string_view>
#include <vector>

namespace netloupe::megengine {

namespace {

/// Of a filter without an axis for its groups. Empty if the format or the rank is another.
std::vector<WeightAxis> denseFilterAxes(std::string_view format, std::size_t rank) {
    using enum WeightAxis;
    const bool blocksBoth = format == "NCHW44" || format == "NCHW88" || format == "NCHW44_DOT";
    const bool blocksInputs = format == "NCHW4" || format == "NCHW8" || format == "NCHW32" || format == "NCHW64";
    if (blocksBoth && rank == 6) {
        return format == "NCHW44_DOT" ? std::vector{Out, In, Kernel, Kernel, Out, In}
                                      : std::vector{Out, In, Kernel, Kernel, In, Out};
    }
    if (blocksBoth && rank == 5) {
        // A first layer, whose few inputs are not in blocks.
        return {Out, Kernel, Kernel, In, Out};
    }
    return blocksInputs && rank == 5 ? std::vector{Out, In, Kernel, Kernel, In} : std::vector<WeightAxis>();
}

std::vector<WeightAxis> groupedFilterAxes(std::string_view format, const std::vector<std::int64_t>& shape) {
    using enum WeightAxis;
    const bool isDepthwise = shape.size() == 6 && shape[1] == 1 && shape[2] == 1;
    if (isDepthwise && (format == "NCHW44" || format == "NCHW88" || format == "NCHW44_DOT")) {
        return {Group, Out, In, Kernel, Kernel, Group};
    }
    std::vector<WeightAxis> axes = denseFilterAxes(format, shape.size() - 1);
    if (!axes.empty()) {
        axes.insert(axes.begin(), Group);
    }
    return axes;
}

}  // namespace

std::optional<DecodedInput> describeBlockedFilter(const CodedInput& input) {
    const Node& node = input.node;
    if (kindOf(node) != OperatorKind::Convolution || input.position != 1 || input.tensor->shape.empty()) {
        return std::nullopt;
    }
    const auto* format = findAttributeAs<EnumName>(node.attributes, "format");
    const auto* sparse = findAttributeAs<EnumName>(node.attributes, "sparse");
    if (format == nullptr || sparse == nullptr) {
        return std::nullopt;
    }
    const std::vector<std::int64_t>& shape = input.tensor->shape;
    return DecodedInput{.axes = sparse->name == "GROUP" ? groupedFilterAxes(format->name, shape)
                                                        : denseFilterAxes(format->name, shape.size())};
}

}  // namespace netloupe::megengine
