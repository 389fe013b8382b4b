#include "formats/mslite/operator_reader.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/building/scope_path.h"
#include "formats/flat/flat_attributes.h"
#include "formats/flat/stored_fields.h"
#include "formats/operators/describe_node.h"
#include "formats/operators/operator_table.h"
#include "resources/embedded.h"

namespace netloupe::mslite {
namespace {

const OperatorTable& operators() {
    static const OperatorTable table(embedded::formatFile("mslite/operators.tsv"),
                                     embedded::formatFile("mslite/operators.rules"));
    return table;
}

/// They are bytes without a type, and often text.
void addCustomAttributes(Attributes& attributes, const FlatVector& entries) {
    constexpr std::size_t longestText = 4096;
    for (const FlatTable& entry : entries.tables()) {
        const FlatVector data = entry.vector("data");
        const std::string text = data.bytes().head(longestText);
        entry.spend(text.size());
        const bool isText = data.size() <= longestText && looksLikeText(text) && printable(text) == text;
        attributes.push_back({entry.text("name"), isText
                                                      ? AttributeValue{text}
                                                      : AttributeValue{std::make_shared<const Tensor>(data.tensor())}});
    }
}

bool readSpecialField(const FlatVisit& visit, Node& node, std::size_t graphCount) {
    const std::string name(visit.field.name);
    if (visit.table.is("Custom") && name == "attr") {
        addCustomAttributes(visit.attributes, visit.table.vector(visit.field));
        return true;
    }
    if (name == "sub_graph_index" && static_cast<std::uint64_t>(visit.table.integer(visit.field)) < graphCount) {
        node.details.edit().calls = idAt<GraphId>(visit.table.integer(visit.field));
    } else if (visit.field.type != nullptr && visit.field.type->name == "Vec2D" && visit.table.has(visit.field)) {
        AttributeList rows;
        for (const FlatTable& row : visit.table.table(visit.field).vector("data").tables()) {
            rows.push_back({row.vector("data").integers()});
        }
        visit.attributes.push_back({name, {std::move(rows)}});
        return true;
    }
    return false;
}

void setName(Node& node, std::string name) {
    node.name = std::move(name);
    node.scope = scopeFromName(std::string_view(node.name).substr(node.name.starts_with("Default/") ? 8 : 0));
}

void describe(Node& node, const FlatTable& parameters) {
    if (parameters.is("Activation")) {
        describeNode(node, operators(), parameters.memberName("activation_type"));
    } else if (parameters.is("ReduceFusion") || parameters.is("Eltwise")) {
        describeNode(node, operators(), parameters.memberName("mode"));
    } else if (parameters.is("Custom")) {
        node.op.edit().displayType = parameters.text("type");
    } else if (parameters.type().find("activation_type") != nullptr && parameters.flag("activation_type") &&
               !parameters.is("ActivationGrad")) {
        const std::string_view activation = parameters.memberName("activation_type");
        const OperatorInfo* info = operators().find("Activation", activation);
        node.op.edit().fusedActivation =
            info != nullptr && !info->displayType.empty() ? std::string(info->displayType) : camelCase(activation);
    }
}

}  // namespace

void readOperator(Model& model, const Place& place, const FlatTable& stored, Release release, DataProblems& problems) {
    Node& node = model[place.graph][place.node];
    setName(node, stored.text("name"));
    const FlatTable primitive = stored.table("primitive");
    node.op.edit().type = primitive.memberName("value");
    if (node.op->type == "SwitchLayer" && release < Release{1, 6, 0}) {
        node.op.edit().type = "Merge";
    } else if (node.op->type.empty()) {
        problems.unknownOperator(node, primitive.tagOf("value"), place);
    }
    describeNode(node, operators(), {});
    problems.readParameters(node, place, [&] {
        const FlatTable parameters = primitive.table("value");
        describe(node, parameters);
        node.attributes = attributesOf(
            parameters, [&](const FlatVisit& visit) { return readSpecialField(visit, node, model.graphs.size()); });
    });
    // TensorFlow's form of it has no axes.
    if (node.op->type == "StridedSlice" && node.inputs.size() == 4) {
        node.op.edit().inputPorts.back().name = "strides";
    } else if (node.op->type == "LSTM" && node.inputs.size() == 4) {
        // MindSpore's own form has all weights in one list.
        describeNode(node, operators().find("LSTM", "4"));
    }
    addStoredFields(node.details, stored, {"name", "primitive", "inputIndex", "outputIndex"});
}

void readEarlyOperator(Node& node, std::string name, const FlatTable& primitive) {
    static const OperatorTable early(embedded::formatFile("mslite/early_operators.tsv"),
                                     embedded::formatFile("mslite/early_operators.rules"));
    setName(node, std::move(name));
    const std::string_view type = primitive.memberName("value");
    node.op.edit().type = type.empty() ? fmt::format("Operator {}", primitive.tagOf("value")) : std::string(type);
    const FlatTable parameters = primitive.table("value");
    node.attributes = attributesOf(parameters);
    const bool hasModes = type == "Activation" || type == "Eltwise" || type == "Reduce";
    const std::string_view mode =
        hasModes && parameters ? parameters.memberName(type == "Activation" ? "type" : "mode") : "";
    // Activations, and operators without parameters, have not changed.
    const bool isOwn =
        early.find(type) != nullptr || (!node.attributes.empty() && type != "Activation" && type != "Eltwise");
    describeNode(node, isOwn ? early : operators(), mode);
    if (const auto* activation = findAttributeAs<EnumName>(node.attributes, "activationType");
        activation != nullptr && activation->name != "NO_ACTIVATION") {
        const OperatorInfo* info = operators().find("Activation", activation->name);
        node.op.edit().fusedActivation = info != nullptr && !info->displayType.empty() ? std::string(info->displayType)
                                                                                       : camelCase(activation->name);
    }
}

std::optional<std::int64_t> channelAxisOf(const FlatTable& stored, std::size_t input, Release release,
                                          const FlatVector& tensors) {
    const FlatTable parameters = stored.table("primitive").table("value");
    const bool recent = release >= Release{1, 6, 0};
    if (parameters.is("MatMulFusion") && input < 2) {
        const bool inColumns = parameters.flag(input == 0 ? "transpose_a" : "transpose_b") == (input == 0);
        if (recent) {
            return inColumns ? -1 : -2;
        }
        return inColumns ? 1 : 0;
    }
    if (parameters.is("Gather") && input == 0 && recent && stored.vector("inputIndex").size() > 2) {
        const ByteRange bytes = tensors.table(stored.vector("inputIndex").integer(2)).vector("data").bytes();
        return bytes.size() >= sizeof(std::int32_t) ? PagedBytes(bytes).scalar<std::int32_t>(0, "the axis") : 0;
    }
    if (parameters.is("Conv2dTransposeFusion") && input == 1 && release >= Release{1, 8, 0}) {
        const std::int64_t groups = parameters.integer("group");
        return groups == parameters.integer("in_channel") && groups == parameters.integer("out_channel") ? 0 : -1;
    }
    return std::nullopt;
}

}  // namespace netloupe::mslite
