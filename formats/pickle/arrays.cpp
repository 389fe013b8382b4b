#include "formats/pickle/arrays.h"

#include "core/tensor/stored_data.h"
#include "core/text/display_text.h"

namespace netloupe::pickle {

namespace {

/// For a class such as ml_dtypes.float8_e4m3fn.
DataType typeOfClass(const Object& type) {
    std::string name = shortened(type.shortClassName(), 60);
    std::erase(name, '_');
    const bool hasShorterName = name.starts_with("float4") || name.starts_with("float6") || name == "float8e8m0fnu";
    return dataTypeNamed(hasShorterName ? name.substr(0, name.rfind("fn")) : name);
}

/// The types that ml_dtypes adds to NumPy are pickled by their class, and the narrow ones take a byte each.
Tensor tensorOfAddedType(const PickledArray& array) {
    const DataType type = numpyTypeOf(*array.dtype);
    // Of its descriptor, only the byte order means anything.
    const std::string codes = descriptorOf(*array.dtype).substr(0, 1) + 'u' + std::to_string(widthOf(type.element));
    Tensor tensor = numpyTensor(codes, array.layout, array.bytes);
    tensor.dtype = type;
    if (checkDecodable(tensor) && tensor.state == DataState::Present && bitsOf(type.element) < 8) {
        tensor.setData(unpackedData(type.element, tensor.data, 1));
    }
    return tensor;
}

bool isAddedType(const Object& dtype) {
    return dtype.argument(0).kind == Object::Global;
}

}  // namespace

DataType numpyTypeOf(const Object& dtype) {
    if (dtype.kind == Object::Global) {
        return dataTypeNamed(dtype.shortClassName());
    }
    return isAddedType(dtype) ? typeOfClass(dtype.argument(0)) : numpyType(descriptorOf(dtype));
}

bool isPlain(const PickledArray& array) {
    return array.elements == nullptr && !array.mask && !fieldNamesOf(*array.dtype);
}

Tensor plainTensorOf(const PickledArray& array) {
    return isAddedType(*array.dtype) ? tensorOfAddedType(array)
                                     : numpyTensor(descriptorOf(*array.dtype), array.layout, array.bytes);
}

std::optional<Value> numpyValueOf(const Object& object) {
    const std::optional<PickledArray> array = pickledArrayOf(object);
    if (!array || !isPlain(*array)) {
        return std::nullopt;
    }
    return Value::holding(std::make_shared<const Tensor>(plainTensorOf(*array)));
}

}  // namespace netloupe::pickle
