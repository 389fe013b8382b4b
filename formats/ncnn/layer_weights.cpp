#include "formats/ncnn/layer_weights.h"

#include <array>
#include <map>

#include "core/tensor/computed_data.h"
#include "core/tensor/elements.h"
#include "core/text/display_text.h"
#include "formats/arrays/palettes.h"
#include "formats/binary/paged_bytes.h"

namespace netloupe::ncnn {
namespace {

using Sizes = std::vector<std::int64_t>;

/// A file has what turns real numbers into codes.
TensorPtr reciprocalOf(const TensorPtr& factors) {
    Tensor scales = *factors;
    if (factors->state == DataState::Present) {
        scales.setData(decodedWhole<float>([factors](const std::stop_token& stop) {
            std::vector<float> all;
            for (const double factor : allNumbers(*factors, stop)) {
                all.push_back(factor != 0 ? static_cast<float>(1 / factor) : 0);
            }
            return all;
        }));
    }
    return std::make_shared<const Tensor>(std::move(scales));
}

class LayerWeights {
public:
    LayerWeights(const LayerRecord& layer, WeightStream& stream) : layer_(layer), stream_(stream) {}

    std::vector<Value> take() && {
        const std::string& type = layer_.type;
        if (!layer_.isKnown) {
            stream_.giveUp("those of the layer " + shortened(type, 60) + " are not known");
        }
        if (type.find("onvolution") != std::string::npos || type == "DeformableConv2D") {
            convolution();
        } else if (type == "InnerProduct" || type == "Embed") {
            matrix();
        } else if (type == "RNN" || type == "GRU" || type == "LSTM") {
            recurrent();
        } else if (type == "Gemm") {
            product();
        } else if (type == "MultiHeadAttention") {
            attention();
        } else if (type == "MemoryData") {
            constant();
        } else {
            vectors();
        }
        return std::move(weights_);
    }

private:
    /// Cut to 32 bits, as the runtime's are.
    std::int64_t at(std::string_view name, std::int64_t absent = 0) const {
        return static_cast<std::int32_t>(integerAttribute(layer_.parameters, name, absent));
    }
    std::int64_t sizePer(const Sizes& others) const {
        return at("weight_data_size") /
               std::max<std::int64_t>(static_cast<std::int64_t>(elementCountOf(others).value_or(1)), 1);
    }

    void add(const std::string& port, Tensor tensor) {
        weights_.push_back(Value::holding(std::make_shared<const Tensor>(std::move(tensor))));
        weights_.back().name = port;
    }

    void plain(const std::string& port, Sizes shape) {
        Tensor tensor{.dtype = ElementType::Float32, .shape = std::move(shape)};
        stream_.fill(tensor);
        add(port, std::move(tensor));
    }

    /// A tag before it gives its type.
    void tagged(const std::string& port, Sizes shape) {
        static const std::map<std::uint32_t, ElementType> types{{0, ElementType::Float32},
                                                                {0x0002C056, ElementType::Float32},
                                                                {0x01306B47, ElementType::Float16},
                                                                {0x01348B83, ElementType::BFloat16},
                                                                {0x000D4B38, ElementType::Int8}};
        const std::optional<ByteRange> mark = stream_.take(4);
        const std::uint32_t tag = mark ? PagedBytes(*mark).scalar<std::uint32_t>(0, "a tag") : 0;
        Tensor tensor{.dtype = types.contains(tag) ? types.at(tag) : ElementType::UInt8, .shape = std::move(shape)};
        if (!types.contains(tag)) {
            plain("table", {256});
        }
        stream_.fill(tensor);
        stream_.take((4 - tensor.storedBytes % 4) % 4);
        // Without the file, its type cannot be told.
        tensor.dtype = mark ? tensor.dtype : DataType();
        if (!types.contains(tag)) {
            const TensorPtr table = weights_.back().tensor;
            weights_.pop_back();
            if (tensor.state == DataState::Present && table->state == DataState::Present) {
                tensor = lookedUp(std::make_shared<const Tensor>(tensor), table);
            }
        }
        add(port, std::move(tensor));
    }

    /// They follow the weights that they are for, and become its quantisation.
    void scalesOf(std::size_t weight, const Sizes& shape) {
        plain("scales", shape);
        const TensorPtr factors = weights_.back().tensor;
        weights_.pop_back();
        Value& codes = weights_.at(weight);
        if (codes.tensor->dtype.element != ElementType::Int8 || codes.tensor->shape.empty()) {
            return;
        }
        Tensor spread = *reciprocalOf(factors);
        Quantization quantization{.axis = 0};
        if (shape.size() > 1) {
            spread.shape.push_back(1);
        } else if (shape[0] > 1 && shape[0] < codes.tensor->shape[0]) {
            // Each group has one.
            quantization.block = codes.tensor->shape[0] / shape[0];
            spread.shape.resize(codes.tensor->shape.size(), 1);
        }
        quantization.scales = std::make_shared<const Tensor>(std::move(spread));
        codes.details.edit().quantization = std::make_shared<const Quantization>(std::move(quantization));
    }

    void biasAndScales(std::int64_t scaleCount) {
        if (at("bias_term") != 0) {
            plain("bias", {at("num_output")});
        }
        if (at("int8_scale_term") != 0) {
            scalesOf(0, {scaleCount});
            if (layer_.type != "Embed") {
                plain("input_scale", {1});
            }
        }
        if (at("int8_scale_term") > 100 && layer_.type.starts_with("Convolution")) {
            plain("output_scale", {1});
        }
    }

    void convolution() {
        if (at("dynamic_weight") != 0) {
            return;
        }
        Sizes shape{at("num_output"), 1};
        for (const char* size : {"kernel_d", "kernel_h", "kernel_w"}) {
            if (findAttribute(layer_.parameters, size) != nullptr) {
                shape.push_back(at(size));
            }
        }
        shape[1] = sizePer(shape);
        const std::int64_t groups = std::max<std::int64_t>(at("group", 1), 1);
        if (layer_.type.starts_with("DeconvolutionDepthWise")) {
            shape[0] /= groups;
            shape.insert(shape.begin(), groups);
        }
        if (elementCountOf(shape) != static_cast<std::uint64_t>(at("weight_data_size"))) {
            shape = {at("weight_data_size")};
        }
        tagged("weight", shape);
        const std::int64_t scalesOfGroups = at("int8_scale_term") % 100 == 1 ? groups : 1;
        biasAndScales(layer_.type == "ConvolutionDepthWise" ? scalesOfGroups : at("num_output"));
    }

    void matrix() {
        const bool isTable = layer_.type == "Embed";
        const std::int64_t others = sizePer({at("num_output")});
        tagged("weight", isTable ? Sizes{others, at("num_output")} : Sizes{at("num_output"), others});
        biasAndScales(isTable ? 1 : at("num_output"));
    }

    void recurrent() {
        const std::int64_t directions = at("direction") == 2 ? 2 : 1;
        const std::int64_t hidden = at("hidden_size", at("num_output"));
        const std::int64_t rows =
            hidden * std::map<std::string, int>{{"RNN", 1}, {"GRU", 3}, {"LSTM", 4}}.at(layer_.type);
        tagged("weight_xc", {directions, rows, sizePer({directions, rows})});
        tagged("bias_c", {directions, layer_.type == "RNN" ? 1 : 4, hidden});
        tagged("weight_hc", {directions, rows, at("num_output")});
        if (hidden != at("num_output")) {
            tagged("weight_hr", {directions, at("num_output"), hidden});
        }
        if (at("int8_scale_term") != 0) {
            scalesOf(0, {directions, rows});
            scalesOf(2, {directions, rows});
        }
    }

    /// Values above 100 are kinds of blocks.
    bool hasKnownQuantization() {
        if (at("quantize_term") > 100) {
            stream_.giveUp("weights that are quantised in blocks are not decoded");
        }
        return at("quantize_term") != 0;
    }

    void product() {
        const bool isQuantized = hasKnownQuantization();
        const std::int64_t rows = at("constantM");
        const std::int64_t columns = at("constantN");
        const std::int64_t inner = at("constantK");
        if (at("constantA") == 1) {
            tagged("A", at("transA") == 0 ? Sizes{rows, inner} : Sizes{inner, rows});
        }
        if (at("constantB") == 1) {
            tagged("B", at("transB") == 0 ? Sizes{inner, columns} : Sizes{columns, inner});
        }
        const std::vector<Sizes> offsets{{1}, {rows}, {rows, 1}, {rows, columns}, {1, columns}};
        if (const auto form = static_cast<std::size_t>(at("constant_broadcast_type_C"));
            at("constantC") == 1 && form < offsets.size()) {
            tagged("C", offsets[form]);
        }
        if (isQuantized && at("constantA") == 1) {
            scalesOf(0, {rows});
        }
        if (isQuantized && at("constantB") == 1) {
            scalesOf(at("constantA") == 1 ? 1 : 0, {1});
        }
    }

    void attention() {
        const bool isQuantized = hasKnownQuantization();
        const std::int64_t width = at("embed_dim");
        const std::int64_t queries = sizePer({width});
        for (const auto& [part, shape] : {std::pair<std::string, Sizes>{"q", {width, queries}},
                                          {"k", {width, at("kdim")}},
                                          {"v", {width, at("vdim")}},
                                          {"out", {queries, width}}}) {
            tagged(part + "_weight", shape);
            plain(part + "_bias", {shape[0]});
        }
        for (std::size_t part = 0; isQuantized && part < 4; ++part) {
            scalesOf(2 * part, {part < 3 ? width : 1});
        }
    }

    void constant() {
        Sizes shape;
        for (const char* axis : {"c", "d", "h", "w"}) {
            if (at(axis) != 0) {
                shape.push_back(at(axis));
            }
        }
        if (shape.empty()) {
            return;
        }
        if (at("load_type") == 0) {
            tagged("data", shape);
        } else {
            plain("data", shape);
        }
    }

    void vectors() {
        // The port, the parameter that is its length, and one that must not be 0.
        using Vector = std::array<const char*, 3>;
        static const std::map<std::string, std::vector<Vector>> layers{
            {"BatchNorm",
             {{"slope", "channels"}, {"mean", "channels"}, {"variance", "channels"}, {"bias", "channels"}}},
            {"Bias", {{"bias", "bias_data_size"}}},
            {"Dequantize", {{"scale", "scale_data_size"}, {"bias", "bias_data_size"}}},
            {"GroupNorm", {{"gamma", "channels", "affine"}, {"beta", "channels", "affine"}}},
            {"InstanceNorm", {{"gamma", "channels", "affine"}, {"beta", "channels", "affine"}}},
            {"LayerNorm", {{"gamma", "affine_size", "affine"}, {"beta", "affine_size", "affine"}}},
            {"Normalize", {{"scale", "scale_data_size"}}},
            {"PReLU", {{"slope", "num_slope"}}},
            {"Padding", {{"values", "per_channel_pad_data_size"}}},
            {"Quantize", {{"scale", "scale_data_size"}}},
            {"RMSNorm", {{"gamma", "affine_size", "affine"}}},
            {"Requantize",
             {{"scale_in", "scale_in_data_size"}, {"scale_out", "scale_out_data_size"}, {"bias", "bias_data_size"}}},
            {"Scale", {{"scale", "scale_data_size"}, {"bias", "scale_data_size", "bias_term"}}}};
        const auto found = layers.find(layer_.type);
        for (const auto& [port, length, condition] :
             found != layers.end() ? std::span(found->second) : std::span<const Vector>()) {
            if (at(length) > 0 && (condition == nullptr || at(condition) != 0)) {
                plain(port, {at(length)});
            }
        }
    }

    const LayerRecord& layer_;
    WeightStream& stream_;
    std::vector<Value> weights_;
};

}  // namespace

std::vector<Value> takeWeights(const LayerRecord& layer, WeightStream& stream) {
    return LayerWeights(layer, stream).take();
}

}  // namespace netloupe::ncnn
