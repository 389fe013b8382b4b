#include "core/model/element_type.h"

#include <array>

namespace netloupe {
namespace {

struct ElementTraits {
    std::string_view name;
    ElementKind kind;
    unsigned bits;
};

const ElementTraits& traitsOf(ElementType type) {
    using enum ElementKind;
    static constexpr auto traits = std::to_array<ElementTraits>({
        {"", Unknown, 0},
        {"bool", Bool, 8},
        {"int2", Signed, 2},
        {"int4", Signed, 4},
        {"int8", Signed, 8},
        {"int16", Signed, 16},
        {"int32", Signed, 32},
        {"int64", Signed, 64},
        {"uint2", Unsigned, 2},
        {"uint4", Unsigned, 4},
        {"uint8", Unsigned, 8},
        {"uint16", Unsigned, 16},
        {"uint32", Unsigned, 32},
        {"uint64", Unsigned, 64},
        {"float4e2m1", Float, 4},
        {"float6e2m3", Float, 6},
        {"float6e3m2", Float, 6},
        {"float8e4m3fn", Float, 8},
        {"float8e4m3fnuz", Float, 8},
        {"float8e5m2", Float, 8},
        {"float8e5m2fnuz", Float, 8},
        {"float8e8m0", Float, 8},
        {"float16", Float, 16},
        {"bfloat16", Float, 16},
        {"float32", Float, 32},
        {"float64", Float, 64},
        {"complex64", Complex, 64},
        {"complex128", Complex, 128},
        {"string", String, 0},
    });
    static_assert(traits.size() == static_cast<std::size_t>(ElementType::String) + 1);
    return traits[static_cast<std::size_t>(type)];
}

}  // namespace

std::string_view nameOf(ElementType type) {
    return traitsOf(type).name;
}

ElementKind kindOf(ElementType type) {
    return traitsOf(type).kind;
}

unsigned bitsOf(ElementType type) {
    return traitsOf(type).bits;
}

std::size_t widthOf(ElementType type) {
    return (bitsOf(type) + 7) / 8;
}

bool isInteger(ElementType type) {
    return kindOf(type) == ElementKind::Signed || kindOf(type) == ElementKind::Unsigned;
}

DataType dataTypeNamed(std::string_view name) {
    for (std::size_t index = 0; index <= static_cast<std::size_t>(ElementType::String); ++index) {
        if (const auto type = static_cast<ElementType>(index); nameOf(type) == name) {
            return type;
        }
    }
    return DataType::foreign(std::string(name));
}

}  // namespace netloupe
