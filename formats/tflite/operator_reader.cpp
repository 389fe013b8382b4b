#include "formats/tflite/operator_reader.h"

#include <algorithm>

#include <fmt/format.h>

#include "formats/building/scope_path.h"
#include "formats/flat/flat_attributes.h"
#include "formats/operators/describe_node.h"
#include "formats/operators/operator_table.h"
#include "formats/tflite/flex_options.h"
#include "formats/tflite/operators.h"
#include "resources/embedded.h"

namespace netloupe::tflite {
namespace {

std::string shownName(std::string_view type) {
    const OperatorInfo* info = operatorTable().find(type);
    return info != nullptr && !info->displayType.empty() ? std::string(info->displayType) : camelCase(type);
}

void setType(Node& node, const FlatTable& code, const Place& place, DataProblems& problems) {
    // The older field holds only up to 127, and older writers leave the newer one at 0.
    const std::int64_t number = std::max(code.integer("builtin_code"), code.integer("deprecated_builtin_code"));
    const FlatEnum::Member* member = code.field("builtin_code").enumeration->find(number);
    if (member == nullptr) {
        problems.unknownOperator(node, number, place);
    } else if (member->name == "CUSTOM") {
        node.op.edit().type = code.text("custom_code");
        node.op.edit().domain = "custom";
    } else {
        node.op.edit().type = member->name;
        node.op.edit().displayType = shownName(node.op->type);
        describeNode(node, operatorTable().find(node.op->type));
    }
    node.details.edit().metadata.push_back({"version", {code.integer("version")}});
}

void addCustomOptions(Attributes& attributes, const std::string& name, const ByteRange& bytes, const FlatTable& owner) {
    if (std::optional<Attributes> options = bytes.empty() ? Attributes() : flexOptionsIn(bytes, owner)) {
        std::ranges::move(*options, std::back_inserter(attributes));
    } else {
        owner.spend(OpaqueBytes::mostShown);
        attributes.push_back({name, {OpaqueBytes(bytes)}});
    }
}

/// The fields that few operators set.
void addRareFields(Node& node, const FlatTable& stored) {
    const auto isDealtWith = [](const FlatVisit& visit) {
        const std::string_view name = visit.field.name;
        const bool isRare = name == "intermediates" || name == "mutating_variable_inputs" ||
                            name == "debug_metadata_index" || name == "custom_options_format";
        return !isRare || !visit.table.has(visit.field) ||
               (visit.field.isVector && visit.table.vector(visit.field).empty());
    };
    for (Attribute& field : attributesOf(stored, isDealtWith)) {
        if (!field.isDefault) {
            node.details.edit().metadata.push_back(std::move(field));
        }
    }
}

class OptionReader {
public:
    OptionReader(Model& model, const Place& place) : model_(model), place_(place) {}

    bool operator()(const FlatVisit& visit) const {
        const std::string name(visit.field.name);
        if (name.ends_with("subgraph_index") || name == "subgraph") {
            visit.attributes.push_back({name, graphAt(visit.table.integer(visit.field))});
        } else if (name.ends_with("subgraph_indices") || name == "called_computations") {
            AttributeList graphs;
            std::ranges::transform(visit.table.vector(visit.field).integers(), std::back_inserter(graphs),
                                   [&](std::int64_t number) { return graphAt(number); });
            visit.attributes.push_back({name, {std::move(graphs)}});
        } else if (name == "composite_attributes" || name == "custom_attributes") {
            addCustomOptions(visit.attributes, name, visit.table.vector(visit.field).bytes(), visit.table);
        } else {
            if (name == "fused_activation_function" && visit.table.flag(visit.field)) {
                const std::string_view activation = visit.table.memberName(visit.field);
                model_[place_.graph][place_.node].op.edit().fusedActivation = shownName(activation);
            }
            return false;
        }
        return true;
    }

private:
    /// The first node that names a later graph holds it, which rules out cycles.
    AttributeValue graphAt(std::int64_t number) const {
        if (number < 0 || number >= std::ssize(model_.graphs)) {
            return {number};
        }
        const auto id = idAt<GraphId>(number);
        if (id > place_.graph && model_[id].kind == GraphKind::Function) {
            model_[id].kind = GraphKind::Subgraph;
            model_[id].parent = place_;
        }
        return {id};
    }

    Model& model_;
    Place place_;
};

}  // namespace

void readOperator(Model& model, const Place& place, const FlatTable& stored, const FlatTable& code,
                  const ByteRange& file, DataProblems& problems) {
    Node& node = model[place.graph][place.node];
    setType(node, code, place, problems);
    if (node.firstOutput() != noValue) {
        // Operators have no names. A result has those of all that were fused into it, separated by semicolons.
        const std::string_view result = model[place.graph][node.outputs[0]].name;
        node.scope = scopeFromName(result.substr(0, result.find(';')));
    }
    problems.readParameters(node, place, [&] {
        for (const char* field : {"builtin_options", "builtin_options_2"}) {
            std::ranges::move(attributesOf(stored.table(field), OptionReader(model, place)),
                              std::back_inserter(node.attributes));
        }
        addRareFields(node, stored);
        const auto offset = static_cast<std::uint64_t>(stored.integer("large_custom_options_offset"));
        addCustomOptions(node.attributes, "custom_options",
                         offset > 1
                             ? file.slice(offset, stored.integer("large_custom_options_size"), "the custom options")
                             : stored.vector("custom_options").bytes(),
                         stored);
    });
    if (const auto* name = findAttributeAs<std::string>(node.attributes, "name");
        name != nullptr && node.op->type == "STABLEHLO_COMPOSITE") {
        node.op.edit().displayType = *name;
    }
}

}  // namespace netloupe::tflite
