#include "formats/pickle/arrays.h"

#include "core/text/encodings.h"
#include "formats/arrays/numpy_data.h"

namespace netloupe::pickle {
namespace {

/// Such as "<f4".
std::string descriptorOf(const Object& dtype) {
    return dtype.stateOrNone().item(1).text + dtype.argument(0).text;
}

ByteRange contentOf(const Object& data) {
    if (data.className() == "_codecs.encode") {
        // Protocols before 3 write bytes as a text.
        return ByteRange::holding(latin1Of(data.argument(0).text));
    }
    const ByteRange& bytes = (data.kind == Object::Call ? data.argument(0) : data).bytes;
    return bytes.empty() ? ByteRange::holding({}) : bytes;
}

Value arrayValue(const Object& data, const Object& dtype, const Object& shape, bool columnMajor) {
    return Value::holding(std::make_shared<const Tensor>(
        numpyTensor(descriptorOf(dtype), shape.integers(), columnMajor, contentOf(data))));
}

}  // namespace

DataType numpyTypeOf(const Object& dtype) {
    return dtype.kind == Object::Global ? dataTypeNamed(dtype.shortClassName()) : numpyType(descriptorOf(dtype));
}

std::optional<Value> numpyValueOf(const Object& object) {
    if (object.kind != Object::Call || !object.className().starts_with("numpy.")) {
        return std::nullopt;
    }
    const std::string_view function = object.shortClassName();
    const Object& state = object.stateOrNone();
    // An array of Python objects has a list where others have bytes.
    if (function == "_reconstruct" && state.items.size() == 5 && state.item(4).kind != Object::List &&
        state.item(1).items.size() <= mostAxes) {
        return arrayValue(state.item(4), state.item(2), state.item(1), state.item(3).integer != 0);
    }
    if (function == "_frombuffer" && object.argument(2).items.size() <= mostAxes) {
        return arrayValue(object.argument(0), object.argument(1), object.argument(2), object.argument(3).text == "F");
    }
    if (function == "scalar") {
        return arrayValue(object.argument(1), object.argument(0), Object::none(), false);
    }
    return std::nullopt;
}

}  // namespace netloupe::pickle
