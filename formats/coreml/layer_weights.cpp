#include "formats/coreml/layer_weights.h"

#include <algorithm>
#include <map>

#include "core/tensor/dequantize.h"
#include "core/tensor/stored_data.h"
#include "core/text/display_text.h"
#include "formats/arrays/palettes.h"

namespace netloupe::coreml {
namespace {

using Sizes = std::vector<std::int64_t>;

Sizes sizesIn(const ProtoRecord& layer, std::initializer_list<const char*> fields) {
    Sizes sizes;
    for (const char* field : fields) {
        sizes.push_back(layer.integer(field));
    }
    return sizes;
}

bool isTransposed(const ProtoRecord& layer) {
    return layer.knows("isDeconvolution") && layer.integer("isDeconvolution") != 0;
}

Sizes filterShape(const std::string& type, const ProtoRecord& layer) {
    const std::int64_t groups = std::max<std::int64_t>(layer.integer("nGroups"), 1);
    const std::int64_t outputs = layer.integer("outputChannels");
    if (type == "convolution3d") {
        Sizes sizes = sizesIn(layer, {"outputChannels", "inputChannels", "kernelDepth", "kernelHeight", "kernelWidth"});
        sizes[isTransposed(layer) ? 0 : 1] /= groups;
        return sizes;
    }
    const std::int64_t inputs = layer.integer("kernelChannels");
    Sizes sizes = isTransposed(layer) ? Sizes{inputs, outputs / groups} : Sizes{outputs, inputs};
    const Sizes kernel = layer.has("kernelSize") ? layer.integers("kernelSize") : Sizes{3, 3};
    sizes.insert(sizes.end(), kernel.begin(), kernel.end());
    return sizes;
}

/// Nothing for a vector whose length the layer does not state.
std::optional<Sizes> statedShape(const std::string& type, const ProtoRecord& layer, const std::string& field) {
    static const std::map<std::string, std::pair<const char*, const char*>> matrices{
        {"innerProduct", {"outputChannels", "inputChannels"}},
        {"embedding", {"outputChannels", "inputDim"}},
        {"embeddingND", {"embeddingSize", "vocabSize"}},
        {"batchedMatmul", {"weightMatrixSecondDimension", "weightMatrixFirstDimension"}}};
    if (const auto matrix = matrices.find(type); matrix != matrices.end()) {
        const auto [rows, columns] = matrix->second;
        return field == "weights" ? sizesIn(layer, {rows, columns}) : sizesIn(layer, {rows});
    }
    if (type.starts_with("convolution")) {
        return field == "weights" ? filterShape(type, layer) : sizesIn(layer, {"outputChannels"});
    }
    if (layer.knows("outputVectorSize")) {
        const char* columns = field.ends_with("ecursionMatrix") ? "outputVectorSize" : "inputVectorSize";
        return field.ends_with("Matrix") ? sizesIn(layer, {"outputVectorSize", columns})
                                         : sizesIn(layer, {"outputVectorSize"});
    }
    if (type == "scale") {
        return layer.integers(field == "scale" ? "shapeScale" : "shapeBias");
    }
    if (type == "batchnorm") {
        return sizesIn(layer, {"channels"});
    }
    if (type == "layerNormalization") {
        return layer.integers("normalizedShape");
    }
    if (!layer.knows("shape")) {
        return std::nullopt;
    }
    Sizes sizes = layer.integers("shape");
    // The older constant is a feature map, with a sequence and a batch of one.
    sizes.insert(sizes.begin(), type == "loadConstant" ? 2 : 0, 1);
    return sizes;
}

Sizes vectorShape(std::uint64_t count) {
    return {static_cast<std::int64_t>(count)};
}

Tensor storedTensor(const ProtoRecord& weight, const std::optional<Sizes>& shape) {
    Tensor tensor;
    if (weight.has("rawValue") && weight.has("quantization")) {
        const ByteRange bytes = weight.bytes("rawValue");
        const std::int64_t bits = weight.record("quantization").integer("numberOfBits");
        tensor.shape = shape.value_or(vectorShape(bytes.size() * 8 / std::max<std::int64_t>(bits, 1)));
        attachCodes(tensor, bytes, bits, BitOrder::HighFirst);
        return tensor;
    }
    // Raw bytes without quantisation belong to a custom layer.
    static const std::map<std::string, ElementType> carriers{
        {"float16Value", ElementType::Float16}, {"int8RawValue", ElementType::Int8}, {"rawValue", ElementType::UInt8}};
    for (const auto& [field, type] : carriers) {
        if (weight.has(field)) {
            tensor.dtype = type;
            tensor.shape = shape.value_or(vectorShape(weight.bytes(field).size() / widthOf(type)));
            attachPlainData(tensor, weight.bytes(field));
            return tensor;
        }
    }
    const ProtoRecord::Numbers numbers = weight.numbers("floatValue", sizeof(float));
    tensor = {.dtype = ElementType::Float32,
              .shape = shape.value_or(vectorShape(*numbers.count)),
              .storedBytes = numbers.storedBytes};
    tensor.setData(numbers.data);
    if (elementCountOf(tensor.shape) != numbers.count) {
        tensor.setProblem(DataState::Missing,
                          "its " + counted(*numbers.count, "number") + " do not fit the layer's sizes");
    }
    return tensor;
}

}  // namespace

Value weightOf(const ProtoRecord& weight, const std::string& type, const ProtoRecord& layer, const std::string& field) {
    const auto stored = std::make_shared<const Tensor>(storedTensor(weight, statedShape(type, layer, field)));
    const ProtoRecord coding = weight.record("quantization");
    const std::vector<float> table = coding.record("lookupTableQuantization").floats("floatValue");
    if (!table.empty() && stored->state == DataState::Present && stored->dtype.element == ElementType::UInt8) {
        return Value::holding(std::make_shared<const Tensor>(lookedUp(stored, vectorOf(ElementType::Float32, table))));
    }
    Value value = Value::holding(stored);
    if (const ProtoRecord linear = coding.record("linearQuantization"); linear.has("scale")) {
        const bool hasOutputsSecond = type == "convolution" && field == "weights" && isTransposed(layer);
        Quantization quantization = linearQuantization(linear.floats("scale"), {}, hasOutputsSecond ? 1 : 0);
        if (linear.has("bias")) {
            quantization.offsets = vectorOf(ElementType::Float32, linear.floats("bias"));
        }
        value.details.edit().quantization = std::make_shared<const Quantization>(std::move(quantization));
    }
    return value;
}

}  // namespace netloupe::coreml
