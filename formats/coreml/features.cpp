#include "formats/coreml/features.h"

#include <array>

#include "core/text/plain_text.h"

namespace netloupe::coreml {
namespace {

ValueType arrayType(const ProtoRecord& array) {
    const std::string name = lowerCase(array.text("dataType"));
    ValueType type;
    if (array.has("dataType")) {
        type.dtype = dataTypeNamed(name == "double" ? "float64" : name);
    }
    if (array.has("shape")) {
        type.shape = shapeOf(array.integers("shape"));
    }
    return type;
}

ValueType imageType(const ProtoRecord& image) {
    const std::string colours = image.text("colorSpace");
    const std::array<std::int64_t, 3> sizes{colours.starts_with("GRAYSCALE") ? 1 : 3, image.integer("height"),
                                            image.integer("width")};
    return {colours.ends_with("FLOAT16") ? ElementType::Float16 : ElementType::Float32, shapeOf(sizes), {}};
}

/// "int64" for "int64KeyType".
std::string itemTypeOf(const ProtoRecord& container) {
    return container.chosen("choice").starts_with("int64") ? "int64" : "string";
}

}  // namespace

ValueType typeOfFeature(const ProtoRecord& feature) {
    const ProtoRecord type = feature.record("type");
    const std::string kind = type.chosen("choice");
    if (kind == "multiArrayType") {
        return arrayType(type.record(kind));
    }
    if (kind == "stateType") {
        return arrayType(type.record(kind).record("arrayType"));
    }
    if (kind == "imageType") {
        return imageType(type.record(kind));
    }
    if (kind == "dictionaryType") {
        return {.composite = "map<" + itemTypeOf(type.record(kind)) + ",float64>"};
    }
    if (kind == "sequenceType") {
        return {.composite = "sequence<" + itemTypeOf(type.record(kind)) + ">"};
    }
    if (kind.empty()) {
        return {};
    }
    return {kind == "doubleType" ? ElementType::Float64 : dataTypeNamed(itemTypeOf(type)), Shape(), {}};
}

void describeFeature(Value& value, const ProtoRecord& feature) {
    ValueDetails& details = value.details.edit();
    details.description = feature.text("shortDescription");
    for (Attribute& part : feature.record("type").attributes()) {
        if (!part.isDefault) {
            details.metadata.push_back(std::move(part));
        }
    }
}

}  // namespace netloupe::coreml
