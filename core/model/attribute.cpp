#include "core/model/attribute.h"

#include <algorithm>

namespace netloupe {
namespace {

void collectGraphs(const AttributeValue& value, std::vector<GraphId>& graphs) {
    if (const auto* graph = value.as<GraphId>()) {
        graphs.push_back(*graph);
    } else if (const auto* list = value.as<AttributeList>()) {
        for (const AttributeValue& item : *list) {
            collectGraphs(item, graphs);
        }
    } else if (const auto* record = value.as<Attributes>()) {
        for (const Attribute& field : *record) {
            collectGraphs(field.value, graphs);
        }
    }
}

}  // namespace

OpaqueBytes::OpaqueBytes(const ByteRange& bytes)
    : content_(std::make_shared<const Content>(Content{bytes, bytes.head(mostShown)})) {}

const AttributeValue* findAttribute(const Attributes& attributes, std::string_view name) {
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    return found == attributes.end() ? nullptr : &found->value;
}

std::vector<GraphId> graphsIn(const Attributes& attributes) {
    std::vector<GraphId> graphs;
    for (const Attribute& attribute : attributes) {
        collectGraphs(attribute.value, graphs);
    }
    return graphs;
}

}  // namespace netloupe
