#include "formats/pytorch/exported_types.h"

#include <algorithm>
#include <map>

#include <re2/re2.h>

#include "core/text/size_expression.h"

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
    auto text = size.at("as_expr").at("expr_str").get<std::string>();
    if (const std::optional<SizeExpression> expression = SizeExpression::parse(text)) {
        return expression->kind == SizeExpression::Number
                   ? Dimension{std::max<std::int64_t>(expression->number, -1), {}}
                   : Dimension{-1, expression->text()};
    }
    // What cannot be worked out is at least made readable.
    static const RE2 atom(R"(Symbol\('(\w+)'[^()]*\)|Integer\((-?\d+)\)|Float\('([^']*)'[^()]*\))");
    RE2::GlobalReplace(&text, atom, R"(\1\2\3)");
    return {-1, text};
}

}  // namespace netloupe::pytorch
