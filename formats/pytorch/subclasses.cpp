#include "formats/pytorch/subclasses.h"

#include <algorithm>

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
        Value value = Value::holding(codes);
        value.details.edit().quantization = std::make_shared<const Quantization>(*quantization);
        return pickle::Reading{std::move(value), {&subclass_.state}, {codesName, "scale", "zero_point"}};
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

private:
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
