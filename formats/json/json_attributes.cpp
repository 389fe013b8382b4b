#include "formats/json/json_attributes.h"

#include <algorithm>

namespace netloupe {

AttributeValue attributeFromJson(const JsonValue& value, int depth) {
    if (depth > 16) {
        return {EnumName{"…"}};
    }
    if (value.is_array()) {
        AttributeList items;
        std::ranges::transform(value, std::back_inserter(items),
                               [&](const JsonValue& item) { return attributeFromJson(item, depth + 1); });
        return {std::move(items)};
    }
    switch (value.type()) {
        case JsonValue::value_t::object: return {attributesFromJson(value, depth + 1)};
        case JsonValue::value_t::string: return {value.get<std::string>()};
        case JsonValue::value_t::boolean: return {value.get<bool>()};
        case JsonValue::value_t::number_float: return {value.get<double>()};
        case JsonValue::value_t::number_unsigned:
            if (value.get<std::uint64_t>() > INT64_MAX) {
                return {value.get<std::uint64_t>()};
            }
            [[fallthrough]];
        case JsonValue::value_t::number_integer: return {value.get<std::int64_t>()};
        default: return {};
    }
}

Attributes attributesFromJson(const JsonValue& object, int depth) {
    Attributes attributes;
    for (auto entry = object.begin(); object.is_object() && entry != object.end(); ++entry) {
        attributes.push_back({entry.key(), attributeFromJson(*entry, depth)});
    }
    return attributes;
}

}  // namespace netloupe
