#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "core/model/shared.h"

namespace netloupe {

enum class ElementType : std::uint8_t {
    Unknown,
    Bool,
    Int2,
    Int4,
    Int8,
    Int16,
    Int32,
    Int64,
    UInt2,
    UInt4,
    UInt8,
    UInt16,
    UInt32,
    UInt64,
    Float4E2M1,
    Float6E2M3,
    Float6E3M2,
    Float8E4M3FN,
    Float8E4M3FNUZ,
    Float8E5M2,
    Float8E5M2FNUZ,
    Float8E8M0,
    Float16,
    BFloat16,
    Float32,
    Float64,
    Complex64,
    Complex128,
    String,
};

enum class ElementKind : std::uint8_t { Unknown, Bool, Signed, Unsigned, Float, Complex, String };

std::string_view nameOf(ElementType type);
ElementKind kindOf(ElementType type);
/// Bits in a tightly packed tensor; 0 for strings and unknown types.
unsigned bitsOf(ElementType type);
/// Bytes that a TensorReader gives each element: types narrower than a byte are widened to one.
std::size_t widthOf(ElementType type);
bool isInteger(ElementType type);

/// An element type, or the file's own word for one that we cannot decode.
struct DataType {
    ElementType element = ElementType::Unknown;
    Shared<std::string> foreignName;

    DataType() = default;
    DataType(ElementType known) : element(known) {}  // NOLINT(google-explicit-constructor)
    static DataType foreign(std::string name) {
        DataType type;
        type.foreignName = std::move(name);
        return type;
    }

    /// For a number of the format that we do not know: "type 99".
    static DataType numbered(std::int64_t number) { return foreign("type " + std::to_string(number)); }

    /// Empty if the file gives no type.
    std::string_view name() const { return element == ElementType::Unknown ? *foreignName : nameOf(element); }

    bool operator==(const DataType& other) const {
        return element == other.element && *foreignName == *other.foreignName;
    }
};

/// The type that nameOf calls so, or else a foreign one.
DataType dataTypeNamed(std::string_view name);

}  // namespace netloupe
