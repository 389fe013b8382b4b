#include "formats/darknet/layer_sizes.h"

#include <algorithm>

namespace netloupe::darknet {
namespace {

bool isAnyOf(const std::string& type, std::initializer_list<std::string_view> types) {
    return std::ranges::count(types, type) > 0;
}

/// Keeps sizes small enough to be multiplied.
std::int64_t plausible(std::int64_t size) {
    return size > 0 && size < (1 << 20) ? size : -1;
}

/// `padding` is that of both ends together.
MapSize slid(const Section& layer, MapSize size, std::int64_t reach, std::int64_t padding) {
    const auto along = [&](std::int64_t length, const char* stride) {
        const std::int64_t step = layer.number(stride, layer.number("stride", 1));
        return length > 0 && step > 0 ? (length + padding - reach) / step + 1 : -1;
    };
    return {size.channels, along(size.height, "stride_y"), along(size.width, "stride_x")};
}

std::int64_t paddingOf(const Section& layer) {
    return layer.number("pad", 0) != 0 ? layer.number("size", 1) / 2 : layer.number("padding", 0);
}

MapSize scaled(MapSize size, std::int64_t factor) {
    const auto along = [&](std::int64_t length) { return factor < 0 ? length / -factor : length * factor; };
    return {size.channels, along(size.height), along(size.width)};
}

MapSize joined(const Section& layer, std::span<const MapSize> inputs) {
    MapSize size{0, inputs[0].height, inputs[0].width};
    for (const MapSize& input : inputs) {
        size.channels = size.channels >= 0 && input.channels > 0 ? size.channels + input.channels : -1;
    }
    size.channels /= std::max<std::int64_t>(layer.number("groups", 1), 1);
    return size;
}

MapSize windowedSize(const Section& layer, MapSize size) {
    const std::int64_t stride = plausible(layer.number("stride", 1));
    if (isAnyOf(layer.type, {"maxpool", "max", "local_avgpool"})) {
        const std::int64_t reach = layer.number("size", stride);
        return layer.number("maxpool_depth", 0) != 0 ? MapSize{layer.number("out_channels", 1), size.height, size.width}
                                                     : slid(layer, size, reach, layer.number("padding", reach - 1));
    }
    const std::int64_t kernel = layer.number("size", 1);
    size.channels = layer.number("filters", 1);
    if (layer.type.starts_with("deconv")) {
        const auto along = [&](std::int64_t length) {
            return length > 0 ? (length - 1) * stride + kernel - 2 * paddingOf(layer) : -1;
        };
        return {size.channels, along(size.height), along(size.width)};
    }
    // A dilation widens the padding as much as the window.
    return slid(layer, size, kernel, 2 * paddingOf(layer));
}

MapSize unboundedSizeOf(const Section& layer, std::span<const MapSize> inputs) {
    const std::string& type = layer.type;
    const MapSize& size = inputs[0];
    if (isAnyOf(type,
                {"convolutional", "conv", "deconvolutional", "deconv", "maxpool", "max", "local_avgpool", "local"})) {
        return windowedSize(layer, size);
    }
    if (type == "route") {
        return joined(layer, inputs);
    }
    if (type == "upsample") {
        return scaled(size, layer.number("stride", 2));
    }
    if (type.starts_with("reorg")) {
        const std::int64_t stride = plausible(layer.number("stride", 1));
        const bool isReverse = layer.number("reverse", 0) != 0;
        return scaled(
            {isReverse ? size.channels / (stride * stride) : size.channels * stride * stride, size.height, size.width},
            isReverse ? stride : -stride);
    }
    if (isAnyOf(type, {"connected", "conn", "rnn", "gru", "lstm"})) {
        return {layer.number("output", 1), 1, 1};
    }
    if (isAnyOf(type, {"avgpool", "avg"})) {
        return {size.channels, 1, 1};
    }
    if (type == "crop") {
        return {size.channels, layer.number("crop_height", 1), layer.number("crop_width", 1)};
    }
    if (isAnyOf(type, {"scale_channels", "sam"})) {
        return inputs.back();
    }
    const bool keepsSize = isAnyOf(type, {"shortcut", "dropout", "softmax", "soft", "yolo", "Gaussian_yolo", "region",
                                          "detection", "cost", "batchnorm", "activation", "logistic", "l2norm", "lrn",
                                          "normalization", "empty", "silence", "contrastive"});
    return keepsSize ? size : MapSize();
}

}  // namespace

std::int64_t MapSize::count() const {
    return channels > 0 && height > 0 && width > 0 ? channels * height * width : -1;
}

MapSize resultSizeOf(const Section& layer, std::span<const MapSize> inputs) {
    const MapSize size = unboundedSizeOf(layer, inputs);
    return {plausible(size.channels), plausible(size.height), plausible(size.width)};
}

std::optional<std::vector<WeightShape>> weightShapesOf(const Section& layer, std::span<const MapSize> inputs) {
    const std::int64_t outputs = resultSizeOf(layer, inputs).channels;
    const std::int64_t kernel = layer.number("size", 1);
    const std::vector<WeightShape> statistics{
        {"scales", {outputs}}, {"rolling_mean", {outputs}}, {"rolling_variance", {outputs}}};
    const bool isNormalized = layer.number("batch_normalize", 0) != 0 || layer.type == "batchnorm";
    std::vector<WeightShape> shapes{{"biases", {outputs}}};
    if (isAnyOf(layer.type, {"connected", "conn"})) {
        shapes.push_back({"weights", {outputs, inputs[0].count()}});
    } else if (layer.type == "local") {
        const MapSize size = resultSizeOf(layer, inputs);
        return std::vector<WeightShape>{
            {"biases", {size.count()}},
            {"weights", {size.height, size.width, outputs, inputs[0].channels, kernel, kernel}}};
    } else if (!isAnyOf(layer.type, {"convolutional", "conv", "deconvolutional", "deconv", "batchnorm"})) {
        const auto* weighting = findAttributeAs<std::string>(layer.options, "weights_type");
        const bool isUnknown = outputs < 0 || isAnyOf(layer.type, {"rnn", "gru", "lstm"});
        if (weighting == nullptr || *weighting == "none") {
            return isUnknown ? std::nullopt : std::optional(std::vector<WeightShape>());
        }
        return std::vector<WeightShape>{
            {"weights", {std::ssize(inputs), weighting->starts_with("per_channel") ? outputs : 1}}};
    }
    if (isNormalized) {
        shapes.insert(shapes.end(), statistics.begin(), statistics.end());
    }
    if (layer.type.starts_with("deconv")) {
        shapes.push_back({"weights", {inputs[0].channels, outputs, kernel, kernel}});
    } else if (layer.type.starts_with("conv")) {
        shapes.push_back(
            {"weights",
             {outputs, inputs[0].channels / std::max<std::int64_t>(layer.number("groups", 1), 1), kernel, kernel}});
    }
    return findAttribute(layer.options, "share_index") != nullptr ? std::vector<WeightShape>() : shapes;
}

}  // namespace netloupe::darknet
