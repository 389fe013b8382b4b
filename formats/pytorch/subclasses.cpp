#include "formats/pytorch/subclasses.h"

#include <algorithm>

#include "core/tensor/stored_data.h"
#include "formats/pickle/object_attributes.h"
#include "formats/pickle/pickled_array.h"
#include "formats/pytorch/block_scales.h"

namespace netloupe::pytorch {

namespace {

class Wrapper {
public:
    Wrapper(const Subclass& subclass, const pickle::ReadObject& read) : subclass_(subclass), read_(read) {}

    /// Classes move between the modules of their package.
    bool is(std::string_view package, std::initializer_list<std::string_view> names) const {
        const std::string_view own = subclass_.name.substr(subclass_.name.rfind('.') + 1);
        return subclass_.name.starts_with(package) && std::ranges::count(names, own) > 0;
    }

    /// One device's share of a distributed tensor, which is all that the file holds.
    std::optional<pickle::Reading> localShare() const {
        std::optional<pickle::Reading> reading = standIn("_local_tensor");
        if (reading) {
            // Its mesh holds a tensor of the devices' ranks, which is no weight.
            reading->usedAttributes.emplace_back("_spec");
            Attributes& metadata = reading->value->details.edit().metadata;
            metadata.push_back({"whole_shape", {shape()}});
            metadata.push_back({"placements", pickle::attributeValueOf(attribute("_spec").member("placements"))});
        }
        return reading;
    }

    /// The attribute is the tensor itself.
    std::optional<pickle::Reading> standIn(std::string_view name) const {
        std::optional<pickle::Reading> reading = read_(attribute(name));
        if (!reading || !reading->value) {
            return std::nullopt;
        }
        reading->states.push_back(&subclass_.state);
        reading->usedAttributes.push_back(name);
        return reading;
    }

    /// real = (codes - zero_point) × scale, in blocks.
    std::optional<pickle::Reading> scaledCodes(std::string_view codesName) const {
        const TensorPtr codes = tensorCalled(codesName);
        const TensorPtr scales = tensorCalled("scale");
        const TensorPtr zeroPoints = tensorCalled("zero_point");
        if (!codes || !scales || codes->shape != shape() || (attribute("zero_point") && !zeroPoints)) {
            return std::nullopt;
        }
        const std::optional<Quantization> quantization = blockScales(codes->shape, scales, zeroPoints, blockSizes_);
        if (!quantization) {
            return std::nullopt;
        }
        return quantizedReading(codes, *quantization, {codesName, "scale", "zero_point"});
    }

    /// Before torchao 0.13 the codes and their scales lay in a second wrapper, which does not know the blocks.
    std::optional<pickle::Reading> affineQuantized() const {
        constexpr std::int64_t floatDomain = 2;
        const pickle::Object& inner = attribute("tensor_impl");
        const Subclass layout{inner.argument(1).className(), inner.argument(2), inner.argument(3)};
        Wrapper stored(layout, read_);
        stored.blockSizes_ = blockSizes_;
        std::optional<pickle::Reading> reading;
        if (stored.is("torchao.", {"PlainAQTTensorImpl", "QDQTensorImpl"}) &&
            attribute("zero_point_domain").argument(0).integer != floatDomain) {
            reading = stored.scaledCodes("int_data");
        } else if (stored.is("torchao.", {"Float8AQTTensorImpl"}) && stored.attribute("transposed").integer == 0) {
            reading = stored.scaledCodes("float8_data");
        }
        if (reading) {
            reading->states.push_back(&subclass_.state);
            reading->usedAttributes.emplace_back("tensor_impl");
        }
        return reading;
    }

    /// Small floats, with a scale for each stretch of the last axis, and perhaps one more for all.
    std::optional<pickle::Reading> microscaled() const {
        const TensorPtr codes = smallFloatsIn(tensorCalled("qdata"));
        TensorPtr scales = tensorCalled("scale");
        const std::int64_t block = attribute("block_size").integer;
        if (!codes || !scales || kindOf(scales->dtype.element) != ElementKind::Float || block <= 0) {
            return std::nullopt;
        }
        std::vector<std::int64_t> scaleShape = shape();
        scaleShape.back() /= block;
        if (renamedAttribute("is_swizzled_scales").integer != 0) {
            scales = unswizzled(scales, scaleShape);
        }
        std::optional<Quantization> quantization =
            scales && scales->shape == scaleShape ? blockScales(codes->shape, scales, nullptr, {}) : std::nullopt;
        if (!quantization) {
            return std::nullopt;
        }
        quantization->gains = tensorCalled("per_tensor_scale");
        if (quantization->gains && quantization->gains->elementCount() != 1) {
            return std::nullopt;
        }
        return quantizedReading(codes, *quantization, {"qdata", "scale", "per_tensor_scale"});
    }

private:
    pickle::Reading quantizedReading(const TensorPtr& codes, const Quantization& quantization,
                                     std::vector<std::string_view> usedAttributes) const {
        Value value = Value::holding(codes);
        value.details.edit().quantization = std::make_shared<const Quantization>(quantization);
        return {std::move(value), {&subclass_.state}, std::move(usedAttributes)};
    }

    /// Bytes hold two floats of four bits, or one of six. Null for anything else, and for a transposed tensor.
    TensorPtr smallFloatsIn(const TensorPtr& stored) const {
        const std::vector<std::int64_t> strides = pickle::shapeIn(attribute("qdata").argument(3));
        if (!stored || shape().empty() || strides.empty() || strides.back() != 1) {
            return nullptr;
        }
        if (kindOf(stored->dtype.element) == ElementKind::Float) {
            return stored->shape == shape() ? stored : nullptr;
        }
        const std::string& named = renamedAttribute("elem_dtype").text;
        ElementType type = ElementType::Float4E2M1;
        std::vector<std::int64_t> bytesShape = shape();
        if (named.starts_with("fp6_")) {
            type = dataTypeNamed("float6" + named.substr(4, 8)).element;
        } else {
            bytesShape.back() /= 2;
        }
        const bool isWhole = bitsOf(type) == 6 || (bitsOf(type) == 4 && shape().back() % 2 == 0);
        if (!isWhole || stored->dtype != ElementType::UInt8 || stored->shape != bytesShape) {
            return nullptr;
        }
        const auto codes = std::make_shared<Tensor>(*stored);
        codes->dtype = type;
        codes->shape = shape();
        if (stored->state == DataState::Present) {
            codes->setData(unpackedData(type, stored->data, bitsOf(type) == 6 ? 1 : 0));
        }
        return codes;
    }

    /// The state is a dictionary, or a pair of them if the class has slots.
    const pickle::Object& attribute(std::string_view name) const {
        const pickle::Object& state = subclass_.state;
        for (const pickle::Object* dictionary : {&state, &state.item(0), &state.item(1)}) {
            if (const pickle::Object& found = dictionary->member(name)) {
                return found;
            }
        }
        return pickle::Object::none();
    }

    /// One that started with an underscore in torchao 0.15.
    const pickle::Object& renamedAttribute(const std::string& name) const {
        return attribute(name) ? attribute(name) : attribute('_' + name);
    }

    TensorPtr tensorCalled(std::string_view name) const {
        const std::optional<pickle::Reading> reading = read_(attribute(name));
        return reading && reading->value && !reading->value->details->quantization ? reading->value->tensor : nullptr;
    }

    std::vector<std::int64_t> shape() const { return pickle::shapeIn(subclass_.arguments.item(2)); }

    std::vector<std::int64_t> statedBlockSizes() const {
        const pickle::Object& sizes = attribute("block_size");
        // A torch.Size is pickled as a call.
        return pickle::shapeIn(sizes.kind == pickle::Object::Call ? sizes.argument(0) : sizes);
    }

    const Subclass& subclass_;
    const pickle::ReadObject& read_;
    std::vector<std::int64_t> blockSizes_ = statedBlockSizes();
};

std::optional<pickle::Reading> readKnownWrapper(const Wrapper& wrapper) {
    if (wrapper.is("torch.distributed.", {"DTensor"})) {
        return wrapper.localShare();
    }
    if (wrapper.is("torchao.", {"Int8Tensor", "IntxUnpackedToInt8Tensor", "Float8Tensor"})) {
        return wrapper.scaledCodes("qdata");
    }
    if (wrapper.is("torchao.", {"MXTensor", "NVFP4Tensor"})) {
        return wrapper.microscaled();
    }
    if (wrapper.is("torchao.", {"AffineQuantizedTensor"})) {
        return wrapper.affineQuantized();
    }
    if (wrapper.is("torchao.",
                   {"LinearActivationQuantizedTensor", "WeightTensorWithLinearActivationQuantizationMetadata"})) {
        return wrapper.standIn("original_weight_tensor");
    }
    return std::nullopt;
}

}  // namespace

pickle::Reading readWrapper(const Subclass& wrapper, const pickle::ReadObject& read) {
    return readKnownWrapper(Wrapper(wrapper, read)).value_or(pickle::Reading{.states = {&wrapper.state}});
}

}  // namespace netloupe::pytorch
