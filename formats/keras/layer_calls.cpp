#include "formats/keras/layer_calls.h"

#include <nlohmann/json.hpp>

#include "formats/json/json_attributes.h"

namespace netloupe::keras {
namespace {

constexpr int deepestOption = 16;

/// Itself unless it wraps a tuple.
const JsonValue& unwrapped(const JsonValue& value) {
    if (memberOf(value, "class_name") != "__tuple__") {
        return value;
    }
    return value.contains("items") ? value["items"] : memberOf(memberOf(value, "config"), "value");
}

bool isHistory(const JsonValue& value) {
    return value.is_array() && value.size() >= 3 && value[0].is_string() && value[1].is_number_integer() &&
           value[2].is_number_integer();
}

TensorName tensorNamed(const JsonValue& history) {
    return {history.at(0).get<std::string>(), integerIn(history.at(1)), integerIn(history.at(2))};
}

/// Returns whether it has any tensor.
bool collectTensors(const JsonValue& given, const std::string& keyword, LayerCall& call, int depth);

void collectKeywords(const JsonValue& keywords, LayerCall& call, int depth) {
    for (auto entry = keywords.begin(); keywords.is_object() && entry != keywords.end(); ++entry) {
        if (!collectTensors(*entry, entry.key(), call, depth + 1) && !entry->is_null()) {
            call.others.push_back({entry.key(), readOption(*entry)});
        }
    }
}

bool collectTensors(const JsonValue& given, const std::string& keyword, LayerCall& call, int depth) {
    const JsonValue& value = unwrapped(given);
    const std::size_t before = call.tensors.size();
    if (depth > deepestOption || !value.is_structured()) {
        return false;
    }
    if (memberOf(value, "class_name") == "__keras_tensor__") {
        const JsonValue& config = value.at("config");
        TensorName name = tensorNamed(unwrapped(config.at("keras_history")));
        name.type = {dataTypeNamed(config.value("dtype", "")), batchShapeIn(memberOf(config, "shape"))};
        call.tensors.emplace_back(keyword, std::move(name));
    } else if (value.is_array() && value.size() >= 3 && value[0] == "_CONSTANT_VALUE") {
        call.others.push_back({"x", readOption(value[2])});
        collectKeywords(value.back(), call, depth);
    } else if (isHistory(value)) {
        call.tensors.emplace_back(keyword, tensorNamed(value));
        // Keras 2 repeats the keywords with each tensor.
        if (value.size() > 3 && before == 0) {
            collectKeywords(value[3], call, depth);
        }
    } else {
        for (const JsonValue& item : value) {
            collectTensors(item, keyword, call, depth + 1);
        }
    }
    return call.tensors.size() > before;
}

}  // namespace

LayerCall readLayerCall(const JsonValue& record) {
    LayerCall call;
    if (!record.contains("args")) {
        collectTensors(record, {}, call, 0);
        return call;
    }
    std::size_t position = 0;
    for (const JsonValue& argument : record["args"]) {
        if (!collectTensors(argument, {}, call, 0)) {
            call.others.push_back({"argument" + std::to_string(position), readOption(argument)});
        }
        ++position;
    }
    collectKeywords(memberOf(record, "kwargs"), call, 0);
    // Keywords come by the alphabet, and attention takes these first.
    constexpr auto leading = std::to_array<std::string_view>({"", "inputs", "query", "value", "key"});
    std::ranges::stable_sort(call.tensors, {},
                             [&](const auto& tensor) { return std::ranges::find(leading, tensor.first); });
    return call;
}

std::optional<Shape> batchShapeIn(const JsonValue& sizes) {
    if (!unwrapped(sizes).is_array()) {
        return std::nullopt;
    }
    Shape shape;
    for (const JsonValue& size : unwrapped(sizes)) {
        shape.push_back(size.is_number_integer() ? Dimension{integerIn(size)}
                                                 : Dimension{-1, shape.empty() ? "batch" : ""});
    }
    return shape;
}

AttributeValue readOption(const JsonValue& option, int depth) {
    const JsonValue& value = unwrapped(option);
    if (depth > deepestOption || !value.is_structured()) {
        return attributeFromJson(value, depth);
    }
    if (value.is_array()) {
        AttributeList items;
        std::ranges::transform(value, std::back_inserter(items),
                               [&](const JsonValue& item) { return readOption(item, depth + 1); });
        return {std::move(items)};
    }
    Attributes fields;
    for (auto entry = value.begin(); entry != value.end(); ++entry) {
        if (entry.key() != "module" && entry.key() != "registered_name" && entry.key() != "shared_object_id" &&
            *entry != JsonValue::object()) {
            fields.push_back({entry.key(), readOption(*entry, depth + 1)});
        }
    }
    return fields.size() == 1 && fields[0].name == "class_name" ? std::move(fields[0].value)
                                                                : AttributeValue{std::move(fields)};
}

}  // namespace netloupe::keras
