#include "formats/mlir/dialects.h"

#include <re2/re2.h>

#include "core/text/plain_text.h"
#include "formats/operators/describe_node.h"
#include "formats/tensorflow/operators.h"
#include "formats/tflite/operators.h"
#include "resources/embedded.h"

namespace netloupe::mlir {
namespace {

const OperatorTable& ownOperators() {
    static const OperatorTable table(embedded::formatFile("mlir/operators.tsv"),
                                     embedded::formatFile("mlir/operators.rules"));
    return table;
}

/// The first of the attributes that is a text.
std::string textIn(const Node& node, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        if (const auto* text = findAttributeAs<std::string>(node.attributes, name)) {
            return *text;
        }
    }
    return {};
}

void addList(Node& node, const char* name, const std::string& text, const RE2& pattern) {
    std::string listed;
    if (!RE2::PartialMatch(text, pattern, &listed)) {
        return;
    }
    std::vector<std::int64_t> numbers;
    for (const std::string_view item : split(listed, ',')) {
        numbers.push_back(parseNumber<std::int64_t>(withoutLeadingSpace(item)).value_or(-1));
    }
    node.attributes.push_back({name, numbers.size() == 1 ? AttributeValue{numbers[0]} : AttributeValue{numbers}});
}

/// Both forms print the axes of a product as text, from which these are taken for the table's cases and rules.
void addContractedAxes(Node& node) {
    static const RE2 left(R"((?:lhs_contracting_dimensions = |^)\[([\d, ]*)\])");
    static const RE2 right(R"((?:rhs_contracting_dimensions = |x ?)\[([\d, ]*)\])");
    const std::string axes = textIn(node, {"contracting_dims", "dot_dimension_numbers"});
    addList(node, "lhs_contracting_dimensions", axes, left);
    addList(node, "rhs_contracting_dimensions", axes, right);
}

void addConvolutionLayouts(Node& node) {
    static const RE2 layouts(R"(\[([^\]]*)\] ?x ?\[([^\]]*)\])");
    if (const auto* window = findAttributeAs<Attributes>(node.attributes, "window")) {
        const Attributes settings = *window;
        std::erase_if(node.attributes, [](const Attribute& attribute) { return attribute.name == "window"; });
        node.attributes.insert(node.attributes.end(), settings.begin(), settings.end());
    }
    std::string data;
    std::string kernel;
    if (!RE2::PartialMatch(textIn(node, {"dim_numbers", "dimension_numbers"}), layouts, &data, &kernel)) {
        return;
    }
    for (auto [name, layout] : {std::pair{"data_layout", data}, {"kernel_layout", kernel}}) {
        std::erase_if(layout, [](char sign) { return sign == ' ' || sign == ','; });
        node.attributes.push_back({name, {EnumName{layout}}});
    }
}

const OperatorInfo* liteRowOf(Node& node, const std::string& name) {
    const std::string activation = textIn(node, {"fused_activation_function"});
    node.op.edit().fusedActivation = activation == "NONE" ? "" : camelCase(activation);
    return tflite::operatorTable().find(upperCase(name));
}

}  // namespace

void describeOperation(Node& node) {
    const std::string type = node.op->type;
    const std::size_t dot = type.find('.');
    const std::string dialect = dot != std::string::npos ? type.substr(0, dot) : "func";
    const std::string name = type.substr(dot + 1);
    const OperatorInfo* info = nullptr;
    if (dialect == "tfl") {
        info = liteRowOf(node, name);
    } else if (dialect == "tf") {
        info = tensorflow::operators().find(name);
    }
    // MHLO is the dialect that StableHLO was copied from.
    const std::string spelled = (dialect == "mhlo" ? "stablehlo" : dialect) + '.' + name;
    if (spelled == "stablehlo.dot_general") {
        addContractedAxes(node);
    } else if (spelled == "stablehlo.convolution") {
        addConvolutionLayouts(node);
    }
    if (info == nullptr) {
        info = ownOperators().find(
            name.ends_with("return") || name == "Return" || name.ends_with("yield") ? "func.return" : spelled);
    }
    node.op.edit().displayType = name;
    if (node.op->inputPorts.empty()) {
        describeNode(node, info);
    } else {
        describeNodeKeepingPorts(node, info);
    }
}

void describeConstant(Node& node) {
    describeNode(node, ownOperators().find("arith.constant"));
}

}  // namespace netloupe::mlir
