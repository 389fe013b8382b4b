#include "formats/mnn/operator_reader.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/model/titles.h"
#include "formats/building/scope_path.h"
#include "formats/flat/flat_attributes.h"
#include "formats/flat/stored_fields.h"
#include "formats/mnn/branch_ends.h"
#include "formats/mnn/data_types.h"
#include "formats/mnn/operator_description.h"
#include "formats/mnn/weights.h"

namespace netloupe::mnn {
namespace {

/// Which of its fields an Attribute table uses shows only in which is stored. Of several, all are kept.
AttributeValue storedChoice(const Attributes& fields) {
    Attributes stored;
    std::ranges::copy_if(fields, std::back_inserter(stored),
                         [](const Attribute& field) { return field.name != "key" && !field.isDefault; });
    if (stored.size() != 1) {
        return stored.empty() ? AttributeValue{std::int64_t{0}} : AttributeValue{std::move(stored)};
    }
    const auto* list = stored[0].value.as<Attributes>();
    if (stored[0].name != "list" || list == nullptr) {
        return stored[0].value;
    }
    return list->empty() ? AttributeValue{AttributeList()} : storedChoice(*list);
}

/// Lifts `common` and `attr` to the level of the operator, where people look for them.
Attributes flattened(Attributes nested) {
    Attributes attributes;
    for (Attribute& attribute : nested) {
        if (const auto* common = attribute.value.as<Attributes>(); common != nullptr && attribute.name == "common") {
            attributes.insert(attributes.end(), common->begin(), common->end());
        } else if (const auto* list = attribute.value.as<AttributeList>();
                   list != nullptr && attribute.name == "attr") {
            for (const AttributeValue& entry : *list) {
                const auto* key = findAttributeAs<std::string>(*entry.as<Attributes>(), "key");
                attributes.push_back({key != nullptr ? *key : "", storedChoice(*entry.as<Attributes>())});
            }
        } else {
            attributes.push_back(std::move(attribute));
        }
    }
    return attributes;
}

/// A blob is shown as a tensor, which has no place for a layout.
void addBlobLayout(const FlatVisit& visit) {
    if (const FlatTable blob = visit.table.table(visit.field); blob.flag("dataFormat")) {
        visit.attributes.push_back(
            {fmt::format("{}.dataFormat", visit.field.name), {EnumName{std::string(blob.memberName("dataFormat"))}}});
    }
}

bool readBlobField(const FlatVisit& visit, WeightReader& weights) {
    if (visit.field.kind != FlatKind::Table || visit.field.type->name != "Blob" || visit.table.is("TensorDescribe") ||
        !visit.table.has(visit.field)) {
        return false;
    }
    visit.attributes.push_back({std::string(visit.field.name),
                                {std::make_shared<const Tensor>(weights.blob(visit.table.table(visit.field)))}});
    addBlobLayout(visit);
    return true;
}

/// The fields that hold a tensor's elements, which are shown as that tensor instead.
bool isPayload(const FlatVisit& visit) {
    const std::string_view name = visit.field.name;
    return name == "external" || (visit.table.is("Blob") && visit.field.isVector && name != "dims") ||
           (visit.table.is("IDSTQuan") && name == "buffer") ||
           (visit.prefix.ends_with("symmetricQuan.") && (name == "weight" || name == "bias"));
}

class OperatorReader {
public:
    OperatorReader(FileState& state, const FlatTable& op, const Place& place)
        : state_(state), op_(op), place_(place), graph_(state.model[place.graph]), node_(graph_[place.node]) {}

    void read() {
        node_.name = op_.text("name");
        node_.scope = scopeFromName(node_.name);
        node_.op.edit().type = state_.version.typeOf(op_);
        if (node_.op->type.empty()) {
            state_.problems.unknownOperator(node_, op_.integer("type"), place_);
        }
        describeOperator(node_, state_.isStatic);
        addStoredFields(node_.details, op_, {"inputIndexes", "main_type", "main", "name", "outputIndexes", "type"});
        state_.problems.readParameters(node_, place_, [&] { readParameters(state_.version.parametersOf(op_)); });
    }

private:
    void readParameters(const FlatTable& parameters) {
        describeByParameters(node_, parameters, state_.isStatic);
        WeightReader weights(op_, node_.op->type, takesWeightsAsInputs(node_), state_.file, state_.problems, place_);
        node_.attributes = flattened(attributesOf(parameters, [&](const FlatVisit& visit) {
            if (visit.field.isWeight) {
                addWeight(visit.prefix + std::string(visit.field.name), weights.weight(visit.table, visit.field));
                if (visit.field.kind == FlatKind::Table) {
                    addBlobLayout(visit);
                }
                return true;
            }
            return isPayload(visit) || readBlobField(visit, weights) || readGraphName(visit);
        }));
        // It decides the order in which this operator lists the sizes.
        if (const char* field = "defaultDimentionFormat"; node_.op->type == "Shape") {
            node_.attributes.push_back({field, {EnumName{std::string(op_.memberName(field))}}, !op_.has(field)});
        }
        if (node_.firstOutput() != noValue) {
            readResults(parameters, weights);
        }
    }

    /// What the parameters say of the results.
    void readResults(const FlatTable& parameters, WeightReader& weights) {
        Value& output = graph_[node_.outputs[0]];
        if (parameters.is("Blob") && (node_.op->type == "Const" || node_.op->type == "TrainableParam")) {
            Tensor tensor = weights.blob(parameters);
            tensor.name = output.name;
            state_.problems.check(tensor, Place::of(place_.graph, node_.outputs[0]));
            output.setTensor(std::make_shared<const Tensor>(std::move(tensor)));
        } else if (parameters.is("Input") && node_.op->type == "Input" && place_.graph == mainGraph) {
            // A subgraph's inputs state a placeholder, and take the types of what its caller passes.
            output.type = ValueType{
                runtimeTypeOf(parameters.integer("dtype")), shapeOf(parameters.vector("dims").integers()), {}};
            // A scalar and an input of unknown rank are stored alike.
            if (!parameters.has("dims") && !state_.isStatic) {
                output.type.edit().shape.reset();
            }
        } else if (parameters.is("Convolution2D")) {
            // The default leaves the input's dtype.
            const FlatTable codes = parameters.table("symmetricQuan");
            if (codes.memberName("outputDataType") != "DT_INT8") {
                output.type.edit().dtype = runtimeTypeOf(codes.integer("outputDataType"));
            }
        } else if (parameters.is("LoopParam")) {
            const FlatVector described = parameters.vector("extraTensorInfos");
            for (std::size_t i = 0; i < described.size() && described.size() == node_.outputs.size(); ++i) {
                if (const FlatTable blob = described.table(i).table("blob"); blob && node_.outputs[i] != noValue) {
                    graph_[node_.outputs[i]].type = typeOfBlob(blob);
                }
            }
        }
    }

    void addWeight(const std::string& port, std::optional<Value> weight) {
        if (!weight) {
            return;
        }
        weight->name = nodeOrResultTitle(graph_, place_.node) + '/' + port;
        op_.spend(weight->name.size() + unsharedValueSize + sizeof(Tensor));
        state_.problems.check(*weight, Place::of(place_.graph, idAt<ValueId>(graph_.values.size())));
        node_.op.edit().inputPorts.push_back({port, static_cast<std::uint32_t>(node_.inputs.size()), 1});
        node_.inputs.push_back(graph_.add(std::move(*weight)));
    }

    bool readGraphName(const FlatVisit& visit) {
        if (!visit.field.name.ends_with("_graph")) {
            return false;
        }
        const auto found = state_.subgraphs.find(visit.table.text(visit.field));
        if (found == state_.subgraphs.end()) {
            return false;
        }
        if (!state_.model.isWithin(place_.graph, found->second)) {
            state_.model[found->second].parent = place_;
        }
        visit.attributes.push_back({std::string(visit.field.name), {found->second}});
        if (visit.table.is("IfParam")) {
            const std::string branch(visit.field.name.substr(0, visit.field.name.find('_')));
            const FlatTable& subgraph = state_.subgraphTables[indexOf(found->second) - 1];
            std::ranges::move(branchEndsOf(visit.table, branch, subgraph), std::back_inserter(visit.attributes));
        }
        return true;
    }

    FileState& state_;
    const FlatTable& op_;
    Place place_;
    Graph& graph_;
    Node& node_;
};

}  // namespace

void readOperator(FileState& state, const FlatTable& op, const Place& place) {
    OperatorReader(state, op, place).read();
}

Attributes namedAttributes(const FlatTable& holder) {
    return flattened(attributesOf(
        holder, [](const FlatVisit& visit) { return visit.prefix.empty() && visit.field.name != "attr"; }));
}

}  // namespace netloupe::mnn
