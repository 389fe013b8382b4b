#include "formats/keras/layer_nodes.h"

#include <nlohmann/json.hpp>

#include "core/model/meaning.h"
#include "formats/keras/layer_calls.h"
#include "formats/keras/operators.h"
#include "formats/operators/describe_node.h"

namespace netloupe::keras {
namespace {

std::string textOption(const JsonValue& config, const std::string& name) {
    const JsonValue& option = memberOf(config, name);
    return option.is_string() ? option.get<std::string>() : "";
}

/// The option that says what a layer of many uses does.
std::string modeOf(const std::string& type, const JsonValue& config) {
    if (type == "Activation" || type == "TFOpLambda") {
        return textOption(config, type == "Activation" ? "activation" : "function");
    }
    return textOption(memberOf(config, "layer"), "class_name");
}

std::string fusedActivationOf(const Node& node, const JsonValue& config) {
    const std::string name = textOption(config, "activation");
    const OperatorKind kind = kindOf(node);
    // A recurrent layer applies its own within each step.
    const bool isApplied = kind == OperatorKind::Convolution || kind == OperatorKind::TransposedConvolution ||
                           kind == OperatorKind::MatrixProduct || kind == OperatorKind::Einsum;
    if (!isApplied || name.empty() || name == "linear") {
        return {};
    }
    const OperatorInfo* row = operators().find("Activation", name);
    return row != nullptr && !row->displayType.empty() ? std::string(row->displayType) : camelCase(name);
}

/// Those that nearly every layer has, and that say nothing of what it computes.
bool isUsual(const std::string& name, const JsonValue& option) {
    return option.is_null() || name == "dtype" || name.ends_with("_initializer") ||
           (name == "trainable" && option == true);
}

}  // namespace

Node nodeOfLayer(const JsonValue& layer) {
    const JsonValue& config = memberOf(layer, "config");
    Node node{.op = Operator{.type = layer.at("class_name").get<std::string>()}};
    node.name = layer.contains("name") ? textOption(layer, "name") : textOption(config, "name");
    for (auto option = config.begin(); config.is_object() && option != config.end(); ++option) {
        if (option.key() != "name" && option.key() != "layers") {
            node.attributes.push_back({option.key(), readOption(*option), isUsual(option.key(), *option)});
        }
    }
    // A wrapper has the sizes of what it wraps.
    const JsonValue& wrapped = memberOf(memberOf(config, "layer"), "config");
    for (const char* name : {"units", "return_sequences"}) {
        if (wrapped.contains(name)) {
            node.attributes.push_back({name, readOption(wrapped[name])});
        }
    }
    describeNode(node, operators(), modeOf(node.op->type, config));
    if (node.op->type == "TFOpLambda") {
        node.op.edit().displayType = textOption(config, "function");
    } else if (config.contains("layer")) {
        node.op.edit().displayType = node.op->type + ' ' + modeOf(node.op->type, config);
    }
    node.op.edit().fusedActivation = fusedActivationOf(node, wrapped.is_object() ? wrapped : config);
    return node;
}

ValueType inputTypeOf(const JsonValue& layer) {
    const JsonValue& config = memberOf(layer, "config");
    const std::string dtype = textOption(config, config.contains("input_dtype") ? "input_dtype" : "dtype");
    return {dataTypeNamed(dtype),
            batchShapeIn(memberOf(config, config.contains("batch_shape") ? "batch_shape" : "batch_input_shape"))};
}

}  // namespace netloupe::keras
