#include "formats/megengine/tensors.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/tensor/dequantize.h"
#include "core/tensor/stored_data.h"
#include "formats/binary/bit_fields.h"
#include "formats/flat/flat_attributes.h"

namespace netloupe::megengine {
namespace {

/// For MegEngine's name of a type, such as "QuantizedS8".
DataType dataTypeCalled(std::string_view name) {
    using enum ElementType;
    static const std::map<std::string_view, ElementType> types{
        {"Float32", Float32},      {"Float16", Float16},    {"BFloat16", BFloat16},
        {"Complex64", Complex64},  {"Bool", Bool},          {"Int8", Int8},
        {"Int16", Int16},          {"Int32", Int32},        {"Uint8", UInt8},
        {"Uint16", UInt16},        {"Byte", UInt8},         {"IntB1", Int8},
        {"IntB2", Int8},           {"IntB4", Int8},         {"UintB4", UInt4},
        {"QuantizedS1", Int8},     {"QuantizedS4", Int4},   {"QuantizedS8", Int8},
        {"QuantizedS16", Int16},   {"QuantizedS32", Int32}, {"Quantized4Asymm", UInt4},
        {"Quantized8Asymm", UInt8}};
    const auto found = types.find(name);
    return found != types.end() ? found->second : DataType::foreign(std::string(name));
}

DataType storedTypeOf(const FlatTable& dtype) {
    const std::string_view name = dtype.memberName("type");
    return name.empty() ? DataType::numbered(dtype.integer("type")) : dataTypeCalled(name);
}

/// IntB1, IntB2 and IntB4 hold the odd numbers around zero: -1 and 1, up to -15 to 15.
void attachOddIntegers(Tensor& tensor, const ByteRange& bytes, unsigned bits) {
    tensor.encoding = fmt::format("intb{}", bits);
    tensor.storedBytes = bytes.size();
    if (bytes.size() != (tensor.elementCount() * bits + 7) / 8) {
        tensor.setProblem(DataState::Unsupported, "its data does not fit its shape");
    } else if (checkDecodable(tensor)) {
        tensor.setData(bitFieldData<std::int8_t>(bytes, bits, 1 - (1 << bits), 2));
    }
}

}  // namespace

void applyType(Value& value, const FlatTable& dtype) {
    if (!dtype) {
        return;
    }
    value.type.edit().dtype = storedTypeOf(dtype);
    if (const FlatTable linear = dtype.table("param")) {
        value.details.edit().quantization = std::make_shared<const Quantization>(linearQuantization(
            {static_cast<float>(linear.real("scale"))}, {static_cast<float>(linear.integer("zero_point"))}));
    }
}

Tensor readTensor(const FlatTable& table, const ByteRange& bytes) {
    const FlatTable dtype = table.table("dtype");
    Tensor tensor;
    tensor.name = table.text("name");
    tensor.dtype = storedTypeOf(dtype);
    tensor.shape = table.vector("shape").integers();
    const ElementType type = tensor.dtype.element;
    const std::uint64_t row = tensor.elementCount() > 0 && !tensor.shape.empty() ? tensor.shape.back() : 0;
    if (tensor.shape.empty() && bytes.empty()) {
        // MegEngine has no scalars: this is its empty tensor.
        tensor.shape = {0};
    }
    if (table.type().find("format") != nullptr && table.table("format").is("Image2DPackedTensorFormat")) {
        tensor.storedBytes = bytes.size();
        tensor.setProblem(DataState::Unsupported, "it is laid out as a GPU image");
    } else if (const std::string_view name = dtype.memberName("type"); name.starts_with("IntB")) {
        attachOddIntegers(tensor, bytes, name.back() - '0');
    } else if (bitsOf(type) == 4 && row > 0 && bytes.size() == tensor.elementCount() / row * packedSize(type, row)) {
        tensor.storedBytes = bytes.size();
        tensor.setData(plainData(type, bytes, row));
    } else {
        attachPlainData(tensor, bytes);
    }
    return tensor;
}

void addPlacement(Value& value, const FlatTable& table) {
    Attributes placement;
    if (const FlatTable device = table.table("comp_node")) {
        placement.push_back({"comp_node", {device.text("logical_locator")}});
    }
    if (table.type().find("format") != nullptr && table.table("format") &&
        !table.table("format").is("DefaultTensorFormat")) {
        placement.push_back({std::string(table.table("format").type().name), {attributesOf(table.table("format"))}});
    }
    if (!placement.empty()) {
        value.details.edit().metadata = std::move(placement);
    }
}

}  // namespace netloupe::megengine
