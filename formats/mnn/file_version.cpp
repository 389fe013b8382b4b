#include "formats/mnn/file_version.h"

#include <algorithm>

#include "formats/mnn/schema.h"

namespace netloupe::mnn {
namespace {

struct Retired {
    std::int64_t number;
    std::string_view name;
    Release replacedIn;
    /// The parameters of its successor, which settle the matter in a file without a version.
    std::string_view successorsTable;
};

constexpr auto retiredOperators = std::to_array<Retired>({
    {6, "Bias", {2, 3, 0}, ""},
    {16, "Cubic", {1, 2, 5}, "ImageProcessParam"},
    {24, "Embed", {1, 2, 2}, ""},
    {29, "FloorMod", {1, 2, 5}, "Convolution2D"},
    {40, "MVN", {3, 2, 0}, "Extra"},
    {57, "QuantizedMatMul", {2, 8, 0}, "Extra"},
    {59, "QuantizedRelu", {2, 8, 0}, "GridSample"},
    {60, "QuantizedRelu6", {2, 8, 0}, "Extra"},
    {88, "Split", {1, 2, 8}, "Convolution2D"},
    {89, "SPP", {1, 2, 2}, "ReductionParam"},
    {92, "StringJoin", {3, 0, 0}, ""},
    {155, "QuantizeLinear", {2, 8, 1}, ""},
    {156, "DequantizeLinear", {2, 8, 1}, "StftParam"},
    {262, "Relu6Grad", {2, 2, 2}, ""},
    {268, "ZeroGrad", {2, 1, 2}, "Convolution3D"},
    {516, "PoolInt8", {INT32_MAX, 0, 1}, ""},
});

}  // namespace

FileVersion::FileVersion(std::string_view storedVersion, bool hasUuid) {
    // Files have had a UUID since 1.2.2, and a version since about 2.0.
    const std::optional<Release> stored = releaseIn(storedVersion);
    earliest_ = stored.value_or(hasUuid ? Release{1, 2, 2} : Release{});
    latest_ = stored.value_or(Release{2, 0, 0});
}

std::string_view FileVersion::typeOf(const FlatTable& op) const {
    const auto* retired = std::ranges::find(retiredOperators, op.integer("type"), &Retired::number);
    if (retired == retiredOperators.end() || earliest_ >= retired->replacedIn ||
        (earliest_ != latest_ && op.memberName("main") == retired->successorsTable)) {
        return op.memberName("type");
    }
    return retired->name;
}

FlatTable FileVersion::parametersOf(const FlatTable& op) const {
    const FlatTable parameters = op.table("main");
    if (parameters.is("LoopParam") && latest_ < Release{2, 3, 0}) {
        return parameters.as(schema().type("LoopParamBefore230"));
    }
    // Only the newer layout reaches this far into the table.
    if (parameters.is("RNNParam") && earliest_ < Release{1, 1, 6} &&
        !parameters.has(parameters.flag("isBidirectionalRNN") ? "bwCandidateBias" : "fwCandidateBias")) {
        return parameters.as(schema().type("RNNParamBefore116"));
    }
    if (typeOf(op).ends_with("uantizeLinear")) {
        // Their tables were withdrawn, and their numbers now mean others.
        return parameters.as(schema().type("Fill"));
    }
    return parameters;
}

std::string_view FileVersion::forwardTypeOf(const FlatTable& net) const {
    constexpr std::array<std::string_view, 3> renumbered{"OPENCL", "OPENGLES", "VULKAN"};
    const std::int64_t number = net.integer("preferForwardType");
    return latest_ < Release{3, 2, 2} && number >= 2 && number <= 4 ? renumbered[number - 2]
                                                                    : net.memberName("preferForwardType");
}

}  // namespace netloupe::mnn
