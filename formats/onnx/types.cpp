#include "formats/onnx/types.h"

#include <array>

#include <fmt/format.h>

#include "formats/onnx/onnx_wire.pb.h"

namespace netloupe::onnx {
namespace {

ValueType arrayType(const wire::TypeRecord::Array& array) {
    ValueType type{dataTypeOf(array.elem_type()), std::nullopt, {}};
    if (array.has_shape()) {
        Shape& shape = type.shape.emplace();
        shape.reserve(array.shape().dim_size());
        for (const wire::TypeRecord::Axis& axis : array.shape().dim()) {
            shape.push_back(
                {axis.has_dim_value() ? std::max<std::int64_t>(axis.dim_value(), -1) : -1, axis.dim_param()});
        }
    }
    return type;
}

std::string innerText(const ValueType& type) {
    // ONNX-ML's maps hold plain values, which it declares as scalars.
    const bool scalar = type.shape && type.shape->empty();
    if (!type.isKnown()) {
        return "?";
    }
    return scalar ? std::string(type.dtype.name()) : typeText(type);
}

ValueType compositeType(std::string_view kind, const std::string& content) {
    return {{}, std::nullopt, fmt::format("{}<{}>", kind, content)};
}

}  // namespace

DataType dataTypeOf(std::int64_t number) {
    using enum ElementType;
    static constexpr std::array byNumber{
        Unknown,    Float32,      UInt8,          Int8,       UInt16,         Int16,  Int32,     Int64,
        String,     Bool,         Float16,        Float64,    UInt32,         UInt64, Complex64, Complex128,
        BFloat16,   Float8E4M3FN, Float8E4M3FNUZ, Float8E5M2, Float8E5M2FNUZ, UInt4,  Int4,      Float4E2M1,
        Float8E8M0, UInt2,        Int2,           Float6E2M3, Float6E3M2};
    if (number < 0 || number >= std::ssize(byNumber)) {
        return DataType::numbered(number);
    }
    return byNumber[number];
}

ValueType valueTypeOf(const wire::TypeRecord& record) {
    using wire::TypeRecord;
    switch (record.value_case()) {
        case TypeRecord::kTensorType: return arrayType(record.tensor_type());
        case TypeRecord::kSparseTensorType:
            return compositeType("sparse_tensor", innerText(arrayType(record.sparse_tensor_type())));
        case TypeRecord::kSequenceType:
            return compositeType("sequence", innerText(valueTypeOf(record.sequence_type().elem_type())));
        case TypeRecord::kOptionalType:
            return compositeType("optional", innerText(valueTypeOf(record.optional_type().elem_type())));
        case TypeRecord::kMapType:
            return compositeType("map", fmt::format("{},{}", dataTypeOf(record.map_type().key_type()).name(),
                                                    innerText(valueTypeOf(record.map_type().value_type()))));
        case TypeRecord::kOpaqueType: {
            const TypeRecord::Opaque& opaque = record.opaque_type();
            return compositeType("opaque", opaque.domain() + (opaque.domain().empty() ? "" : ".") + opaque.name());
        }
        case TypeRecord::VALUE_NOT_SET: break;
    }
    return {};
}

bool writeValueType(const ValueType& type, wire::TypeRecord& record) {
    if (constexpr std::string_view prefix = "sequence<"; type.composite.starts_with(prefix)) {
        const DataType item =
            dataTypeNamed(type.composite.substr(prefix.size(), type.composite.size() - prefix.size() - 1));
        writeValueType({item, {}, {}}, *record.mutable_sequence_type()->mutable_elem_type());
        return item.element != ElementType::Unknown;
    }
    wire::TypeRecord::Array& array = *record.mutable_tensor_type();
    for (int number = 1; dataTypeOf(number).element != ElementType::Unknown; ++number) {
        if (dataTypeOf(number) == type.dtype) {
            array.set_elem_type(number);
        }
    }
    if (type.shape) {
        wire::TypeRecord::Axes& axes = *array.mutable_shape();
        for (const Dimension& dimension : *type.shape) {
            wire::TypeRecord::Axis& axis = *axes.add_dim();
            if (dimension.isNumber()) {
                axis.set_dim_value(dimension.size);
            } else if (!dimension.symbol.empty()) {
                axis.set_dim_param(dimension.symbol);
            }
        }
    }
    return array.has_elem_type() && type.shape;
}

}  // namespace netloupe::onnx
