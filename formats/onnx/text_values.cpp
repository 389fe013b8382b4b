#include "formats/onnx/text_values.h"

#include <algorithm>
#include <array>

#include "core/text/plain_text.h"
#include "formats/onnx/types.h"

namespace netloupe::onnx {
namespace {

/// By their numbers.
constexpr auto elementWords = std::to_array<std::string_view>(
    {"undefined", "float",      "uint8",      "int8",         "uint16",         "int16",      "int32",
     "int64",     "string",     "bool",       "float16",      "double",         "uint32",     "uint64",
     "complex64", "complex128", "bfloat16",   "float8e4m3fn", "float8e4m3fnuz", "float8e5m2", "float8e5m2fnuz",
     "uint4",     "int4",       "float4e2m1", "float8e8m0",   "uint2",          "int2"});

std::int32_t readElementType(TextCursor& text) {
    const auto* const found = std::ranges::find(elementWords, text.peekWord());
    if (found == elementWords.end()) {
        text.fail("a type");
    }
    text.takeWord();
    return static_cast<std::int32_t>(found - elementWords.begin());
}

/// Without brackets it is a scalar, and with empty ones its rank is unknown.
void readArrayType(TextCursor& text, wire::TypeRecord::Array& array) {
    array.set_elem_type(readElementType(text));
    const bool hasBrackets = readList(text, "[", "]", [&] {
        wire::TypeRecord::Axis& axis = *array.mutable_shape()->add_dim();
        if (text.next() == '-' || (text.next() >= '0' && text.next() <= '9')) {
            axis.set_dim_value(readInteger(text));
        } else if (!text.takeIf("?")) {
            axis.set_dim_param(readName(text));
        }
    });
    if (!hasBrackets) {
        array.mutable_shape();
    }
}

template <class Number>
Number readNumber(TextCursor& text) {
    const std::size_t start = text.position();
    const std::optional<Number> number = parseNumber<Number>(text.takeNumber());
    if (!number) {
        text.moveTo(start);
        text.fail("a number");
    }
    return *number;
}

void readElement(TextCursor& text, wire::TensorRecord& tensor) {
    switch (dataTypeOf(tensor.data_type()).element) {
        case ElementType::Float32:
        case ElementType::Complex64: tensor.add_float_data(static_cast<float>(readReal(text))); break;
        case ElementType::Float64:
        case ElementType::Complex128: tensor.add_double_data(readReal(text)); break;
        case ElementType::Int64: tensor.add_int64_data(readInteger(text)); break;
        case ElementType::UInt32:
        case ElementType::UInt64: tensor.add_uint64_data(readNumber<std::uint64_t>(text)); break;
        case ElementType::String: tensor.add_string_data(readName(text)); break;
        // Narrow floats are written as their bits.
        default: tensor.add_int32_data(readNumber<std::int32_t>(text));
    }
}

}  // namespace

bool readList(TextCursor& text, std::string_view open, std::string_view close, const std::function<void()>& readItem) {
    if (!text.takeIf(open)) {
        return false;
    }
    const TextCursor::Nesting nesting(text);
    if (!text.isAt(close)) {
        do {
            readItem();
        } while (text.takeIf(","));
    }
    text.expect(close);
    return true;
}

std::string readName(TextCursor& text) {
    if (text.next() != '"') {
        return std::string(text.takeWord());
    }
    const std::string_view quoted = text.takeQuoted();
    std::string name;
    for (std::size_t at = 0; at < quoted.size(); ++at) {
        at += quoted[at] == '\\' ? 1 : 0;
        name += quoted[at];
    }
    return name;
}

std::int64_t readInteger(TextCursor& text) {
    return readNumber<std::int64_t>(text);
}

double readReal(TextCursor& text) {
    return readNumber<double>(text);
}

void readPairs(TextCursor& text, google::protobuf::RepeatedPtrField<wire::KeyValue>& pairs) {
    readList(text, "[", "]", [&] {
        wire::KeyValue& pair = *pairs.Add();
        pair.set_key(readName(text));
        text.expect(":");
        pair.set_value(readName(text));
    });
}

bool isAtType(const TextCursor& text) {
    const std::string_view word = text.peekWord();
    return std::ranges::count(elementWords, word) > 0 || word == "seq" || word == "map" || word == "optional" ||
           word == "sparse_tensor" || word == "opaque";
}

void readType(TextCursor& text, wire::TypeRecord& type) {
    const std::string_view word = text.peekWord();
    if (!isAtType(text) || std::ranges::count(elementWords, word) > 0) {
        readArrayType(text, *type.mutable_tensor_type());
        return;
    }
    const TextCursor::Nesting nesting(text);
    text.takeWord();
    text.expect("(");
    if (word == "sparse_tensor") {
        readArrayType(text, *type.mutable_sparse_tensor_type());
    } else if (word == "map") {
        type.mutable_map_type()->set_key_type(readElementType(text));
        text.expect(",");
        readType(text, *type.mutable_map_type()->mutable_value_type());
    } else if (word == "opaque") {
        type.mutable_opaque_type()->set_name(std::string(text.takeWord(".,")));
    } else {
        readType(text,
                 *(word == "seq" ? type.mutable_sequence_type() : type.mutable_optional_type())->mutable_elem_type());
    }
    text.expect(")");
}

void readElements(TextCursor& text, const wire::TypeRecord& type, wire::TensorRecord& tensor) {
    tensor.set_data_type(type.tensor_type().elem_type());
    for (const wire::TypeRecord::Axis& axis : type.tensor_type().shape().dim()) {
        tensor.add_dims(axis.has_dim_value() ? axis.dim_value() : -1);
    }
    if (text.isAt("[")) {
        tensor.set_data_location(wire::TensorRecord::EXTERNAL);
        readPairs(text, *tensor.mutable_external_data());
    } else {
        // The printer leaves out elements that it cannot show.
        text.takeIf("...");
        readList(text, "{", "}", [&] { readElement(text, tensor); });
    }
}

}  // namespace netloupe::onnx
