#include "formats/pytorch/exported_types.h"

#include <map>

#include <re2/re2.h>

namespace netloupe::pytorch {

DataType exportedType(std::int64_t number) {
    using enum ElementType;
    static const std::map<std::int64_t, ElementType> types{
        {1, UInt8},           {2, Int8},          {3, Int16},       {4, Int32},
        {5, Int64},           {6, Float16},       {7, Float32},     {8, Float64},
        {10, Complex64},      {11, Complex128},   {12, Bool},       {13, BFloat16},
        {28, UInt16},         {29, Float8E4M3FN}, {30, Float8E5M2}, {31, Float8E4M3FNUZ},
        {32, Float8E5M2FNUZ}, {33, Float8E8M0},   {34, UInt32},     {35, UInt64}};
    const auto found = types.find(number);
    return found != types.end() ? found->second : DataType::numbered(number);
}

Dimension dimensionOf(const JsonValue& size) {
    if (size.contains("as_int")) {
        return {integerIn(size["as_int"]), {}};
    }
    static const RE2 atom(R"(Symbol\('(\w+)'[^()]*\)|Integer\((-?\d+)\))");
    static const RE2 product(R"(Mul\(([-\w*]+), ([-\w*]+)\))");
    static const RE2 sum(R"(^Add\(([-\w*]+), ([-\w*]+)\)$)");
    auto text = size.at("as_expr").at("expr_str").get<std::string>();
    RE2::GlobalReplace(&text, atom, R"(\1\2)");
    RE2::GlobalReplace(&text, product, R"(\1*\2)");
    RE2::Replace(&text, sum, R"(\1+\2)");
    return {-1, text};
}

}  // namespace netloupe::pytorch
