#include "core/analysis/shapes/function_attributes.h"

#include <algorithm>

namespace netloupe::shapes {

std::optional<Attributes> resolvedAttributes(const Node& node, const Attributes& arguments) {
    const auto refers = [](const Attribute& given) { return given.value.as<AttributeReference>() != nullptr; };
    if (std::ranges::none_of(node.attributes, refers)) {
        return std::nullopt;
    }
    Attributes resolved;
    for (const Attribute& attribute : node.attributes) {
        const AttributeValue* value = refers(attribute)
                                          ? findAttribute(arguments, attribute.value.as<AttributeReference>()->name)
                                          : &attribute.value;
        if (value != nullptr && value->as<std::monostate>() == nullptr) {
            resolved.push_back({attribute.name, *value});
        }
    }
    return resolved;
}

}  // namespace netloupe::shapes
