#include "formats/megengine/python_objects.h"

#include "core/tensor/dequantize.h"
#include "formats/pickle/arrays.h"

namespace netloupe::megengine {

std::shared_ptr<const Quantization> quantizationIn(const pickle::Object& dtype) {
    const pickle::Object& details = dtype.stateOrNone().item(8).member("mgb_dtype");
    if (details.member("scale").kind != pickle::Object::Real) {
        return nullptr;
    }
    return std::make_shared<const Quantization>(
        linearQuantization({static_cast<float>(details.member("scale").real)},
                           {static_cast<float>(details.member("zero_point").integer)}));
}

std::optional<Value> tensorValueOf(const pickle::Object& object) {
    const bool isWrapped = object.className().starts_with("megengine.") &&
                           (object.shortClassName() == "Tensor" || object.shortClassName() == "Parameter" ||
                            object.shortClassName() == "Buffer");
    // Before 1.2 the array was part of the state.
    const pickle::Object& wrapped = object.argument(0) ? object.argument(0) : object.member("data");
    const pickle::Object& array = isWrapped ? wrapped : object;
    std::optional<Value> value = pickle::numpyValueOf(array);
    if (value) {
        value->details.edit().quantization =
            quantizationIn(array.state != nullptr ? array.state->item(2) : array.argument(1));
    }
    return value;
}

}  // namespace netloupe::megengine
