#include "formats/tensorflow/tensors.h"

#include <algorithm>

#include "core/tensor/repeated_data.h"
#include "core/tensor/stored_data.h"
#include "formats/protobuf/varint_data.h"

namespace netloupe::tensorflow {
namespace {

const char* fieldOfElements(ElementType type) {
    using enum ElementType;
    switch (type) {
        case Float32: return "float_val";
        case Float64: return "double_val";
        case Float16:
        case BFloat16: return "half_val";
        case Complex64: return "scomplex_val";
        case Complex128: return "dcomplex_val";
        case Int64: return "int64_val";
        case UInt32: return "uint32_val";
        case UInt64: return "uint64_val";
        case Bool: return "bool_val";
        default: return "int_val";
    }
}

void attachListedStrings(Tensor& tensor, const ProtoRecord& record) {
    constexpr std::uint64_t mostRepeatedBytes = 1U << 20U;
    std::vector<std::string> strings = record.texts("string_val");
    const std::string last = strings.empty() ? "" : strings.back();
    std::ranges::for_each(strings, [&](const std::string& text) { tensor.storedBytes += text.size(); });
    const std::uint64_t count = tensor.elementCount();
    if (strings.size() > count || count - strings.size() > mostRepeatedBytes / (sizeof(std::string) + last.size())) {
        tensor.setProblem(DataState::Missing, "its strings do not fit its shape");
        return;
    }
    strings.resize(count, last);
    tensor.setData(stringData(std::move(strings)));
}

/// A long list of integers is counted only if it is read, since that takes reading all of it.
TensorData countedWhenRead(const Tensor& tensor, const ProtoRecord::Numbers& numbers, const ByteRange& packed) {
    return [tensor, data = numbers.data, packed](const std::stop_token& stop) {
        Tensor whole = tensor;
        attachRepeatedData(whole, data, countVarints(packed, stop));
        return whole.open(stop);
    };
}

}  // namespace

DataType dtypeNumbered(std::int64_t number) {
    constexpr std::int64_t firstReference = 100;
    constexpr auto names = std::to_array<std::string_view>({"",
                                                            "float32",
                                                            "float64",
                                                            "int32",
                                                            "uint8",
                                                            "int16",
                                                            "int8",
                                                            "string",
                                                            "complex64",
                                                            "int64",
                                                            "bool",
                                                            "int8",
                                                            "uint8",
                                                            "int32",
                                                            "bfloat16",
                                                            "int16",
                                                            "uint16",
                                                            "uint16",
                                                            "complex128",
                                                            "float16",
                                                            "resource",
                                                            "variant",
                                                            "uint32",
                                                            "uint64",
                                                            "float8e5m2",
                                                            "float8e4m3fn",
                                                            "float8e4m3fnuz",
                                                            "float8e4m3b11fnuz",
                                                            "float8e5m2fnuz",
                                                            "int4",
                                                            "uint4",
                                                            "int2",
                                                            "uint2",
                                                            "float4e2m1"});
    const std::int64_t plain = number > firstReference ? number - firstReference : number;
    return plain >= 0 && plain < std::ssize(names) ? dataTypeNamed(names[plain]) : DataType::numbered(number);
}

std::optional<Shape> shapeIn(const ProtoRecord& axes) {
    if (axes.integer("unknown_rank") != 0) {
        return std::nullopt;
    }
    Shape shape;
    for (const ProtoRecord& axis : axes.records("dim")) {
        shape.push_back({std::max<std::int64_t>(axis.integer("size"), -1)});
    }
    return shape;
}

Tensor emptyTensorOf(std::int64_t dtype, const ProtoRecord& axes) {
    return {.dtype = dtypeNumbered(dtype), .shape = sizesIn(shapeIn(axes).value_or(Shape()))};
}

void attachElements(Tensor& tensor, const ProtoRecord& record) {
    if (tensor.dtype == ElementType::String) {
        attachListedStrings(tensor, record);
    } else if (record.has("tensor_content") || record.has("float8_val")) {
        attachUnpackedData(tensor, record.bytes(record.has("float8_val") ? "float8_val" : "tensor_content"));
    } else if (checkDecodable(tensor)) {
        const ProtoRecord::Numbers numbers =
            record.numbers(fieldOfElements(tensor.dtype.element), widthOf(tensor.dtype.element));
        tensor.storedBytes = numbers.storedBytes;
        if (numbers.count) {
            attachRepeatedData(tensor, numbers.data, *numbers.count);
        } else {
            tensor.setData(countedWhenRead(tensor, numbers, record.bytes(fieldOfElements(tensor.dtype.element))));
        }
    }
}

Tensor readTensor(const ProtoRecord& record) {
    Tensor tensor = emptyTensorOf(record.integer("dtype"), record.record("tensor_shape"));
    attachElements(tensor, record);
    return tensor;
}

}  // namespace netloupe::tensorflow
