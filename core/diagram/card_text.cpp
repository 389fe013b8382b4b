#include "core/diagram/card_text.h"

#include <algorithm>

#include "core/model/meaning.h"
#include "core/model/titles.h"
#include "core/tensor/range_text.h"
#include "core/tensor/value_text.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

constexpr std::size_t mostRows = 12;
constexpr std::size_t longestLabel = 22;
constexpr std::size_t longestText = 34;

}  // namespace

CardText::CardText(const Model& model, const Graph& graph, const ViewOptions& options, const std::vector<Fold>& folds,
                   ElementType usualType)
    : model_(model), graph_(graph), options_(options), folds_(folds), usualType_(usualType) {}

std::vector<Row> CardText::rowsOf(const Node& node, const std::function<bool(ValueId)>& isFolded) const {
    std::vector<Row> rows;
    std::size_t hidden = 0;
    const auto add = [&](const auto& makeRow) {
        if (rows.size() < mostRows) {
            rows.push_back(makeRow());
        } else {
            ++hidden;
        }
    };
    if (options_.showNames && !node.name.empty()) {
        rows.push_back({.text = shortened(node.name, longestText + 10)});
    }
    addGraphRows(node, rows);
    for (std::size_t i = 0; i < node.inputs.size(); ++i) {
        const ValueId input = node.inputs[i];
        if (input == noValue || !isFolded(input)) {
            continue;
        }
        if (!model_.definitionOf(graph_[input]).tensor) {
            add([&] { return computedRow(portLabel(node.op->inputPorts, i), input); });
        } else if (options_.showWeights) {
            add([&] { return tensorRow(portLabel(node.op->inputPorts, i), input, inputEndsRange(node, i)); });
        }
    }
    for (const ValueId output : node.outputs) {
        if (options_.showWeights && output != noValue && graph_[output].tensor) {
            add([&] { return weightRow("value", output); });
        }
    }
    for (const Attribute& attribute : node.attributes) {
        if (options_.showAttributes && !attribute.isDefault && attribute.value.as<GraphId>() == nullptr) {
            add([&] { return attributeRow(node, attribute); });
        }
    }
    if (hidden > 0) {
        rows.push_back({.label = "and " + groupedDigits(hidden) + " more"});
    }
    return rows;
}

void CardText::addGraphRows(const Node& node, std::vector<Row>& rows) const {
    const auto add = [&](std::string_view label, GraphId graph) {
        rows.push_back({shortened(label, longestLabel), counted(model_[graph].nodes.size(), "node"), noValue, graph});
    };
    if (node.details->calls) {
        add("function", *node.details->calls);
    }
    for (const Attribute& attribute : node.attributes) {
        if (const auto* graph = attribute.value.as<GraphId>(); graph != nullptr && rows.size() < mostRows) {
            add(attribute.name, *graph);
        }
    }
}

Row CardText::attributeRow(const Node& node, const Attribute& attribute) const {
    const std::string text = attributeText(model_, attribute.value, 8);
    return {shortened(attribute.name, longestLabel) + " =",
            shortened(attributesEndRange(node) ? withEndsInWords(text) : text, longestText)};
}

Row CardText::weightRow(std::string label, ValueId value) const {
    return tensorRow(std::move(label), value, false);
}

Row CardText::tensorRow(std::string label, ValueId value, bool endsRange) const {
    const Tensor& tensor = *model_.definitionOf(graph_[value]).tensor;
    // A short list of floats is a bias, which its shape describes better than its values.
    std::optional<std::string> values =
        smallTensorText(tensor, kindOf(tensor.dtype.element) == ElementKind::Float ? 1 : 6);
    if (values && endsRange) {
        values = withEndsInWords(*values);
    }
    label = shortened(label.empty() ? valueTitle(graph_, value) : label, longestLabel);
    if (values && values->size() <= longestText) {
        return {label + " =", printable(*values), value, {}};
    }
    std::string text = shapeText(shapeOf(tensor.shape));
    if (!tensor.encoding.empty()) {
        text += ' ' + tensor.encoding.substr(0, tensor.encoding.find(','));
    } else if (tensor.dtype.element != usualType_) {
        text += ' ' + std::string(tensor.dtype.name());
    }
    return {std::move(label), shortened(text, longestText), value, {}};
}

Row CardText::computedRow(const std::string& label, ValueId value) const {
    const NodeId producer = graph_[value].producer;
    const Node& node = graph_[producer];
    std::string text =
        folds_[indexOf(producer)] == Fold::ShapeArithmetic ? "from shapes" : shortened(node.shownType(), longestLabel);
    if (hasTrait(node, Trait::Dequantizes) && node.inputs[0] != noValue && graph_[node.inputs[0]].tensor) {
        text = "DQ " + weightRow({}, node.inputs[0]).text;
    }
    return {shortened(label.empty() ? valueTitle(graph_, value) : label, longestLabel) + " ←", text, value, {}};
}

Row CardText::requantizationRow(const Node& quantize) const {
    // Where the file gives the codes no dtype, they have that of their zero point.
    const ValueId codes = quantize.firstOutput();
    const ValueId zeroPoint = inputWithRole(quantize, InputRole::OutputZeroPoint);
    const ValueId typed = graph_[codes].type->dtype.name().empty() && zeroPoint != noValue ? zeroPoint : codes;
    return {"Q/DQ", shortened(graph_[typed].type->dtype.name(), longestText), codes, {}};
}

}  // namespace netloupe
