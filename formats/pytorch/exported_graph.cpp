#include "formats/pytorch/exported_graph.h"

#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>

#include "core/text/plain_text.h"
#include "formats/building/graph_builder.h"
#include "formats/building/scope_path.h"
#include "formats/json/json_attributes.h"
#include "formats/pytorch/exported_types.h"
#include "formats/pytorch/operators.h"

namespace netloupe::pytorch {
namespace {

constexpr int deepestGraph = 64;

/// Entries are "key,path,class", joined by semicolons, and the last is the innermost module.
void setModule(Node& node, std::string_view stack) {
    const std::vector<std::string_view> parts = split(stack.substr(stack.rfind(';') + 1), ',');
    if (parts.size() > 2) {
        node.scope = scopeFromDottedName(parts[1]);
        node.details.edit().moduleClass = classWithoutPackage(parts[2]);
    }
}

/// As "torch.ops.aten.relu_.default", or a function of Python's.
void describeTarget(Node& node) {
    const std::string target = node.op->type;
    const std::vector<std::string_view> parts = split(target, '.');
    if (target.starts_with("torch.ops.") && parts.size() > 3) {
        describeOperator(node, parts[2], parts[3]);
    } else if (!parts.empty()) {
        describeOperator(node, "aten", parts.back());
    }
}

class ExportedGraphReader {
public:
    ExportedGraphReader(Model& model, const JsonValue& stored, const LiftedWeights& weights, const Progress& progress,
                        int depth)
        : model_(model),
          stored_(stored),
          weights_(weights),
          progress_(progress),
          depth_(depth),
          id_(idAt<GraphId>(model.graphs.size())) {}

    GraphId read() && {
        if (depth_ > deepestGraph) {
            throw FormatError("its graphs are nested more than " + std::to_string(deepestGraph) + " deep");
        }
        model_.graphs.emplace_back();
        std::ranges::copy_if(valuesIn(stored_.at("inputs")), std::back_inserter(graph_.inputs),
                             [&](ValueId input) { return !graph_[input].tensor && !graph_[input].details->isState; });
        for (const JsonValue& record : stored_.at("nodes")) {
            progress_.throwIfCancelled();
            builder_.add(readNode(record));
        }
        graph_.outputs = valuesIn(stored_.at("outputs"));
        model_[id_] = std::move(graph_);
        return id_;
    }

private:
    Value describeValue(const std::string& name) const {
        const auto weight = weights_.find(name);
        Value value = weight != weights_.end() && depth_ == 0 ? weight->second : Value{.name = name};
        if (const JsonValue& tensor = memberOf(memberOf(stored_, "tensor_values"), name);
            tensor.is_object() && !value.tensor) {
            value.type.edit().dtype = exportedType(integerIn(tensor.at("dtype")));
            std::ranges::transform(tensor.at("sizes"), std::back_inserter(value.type.edit().shape.emplace()),
                                   dimensionOf);
        }
        for (const auto& [table, dtype] : {std::pair("sym_int_values", ElementType::Int64),
                                           {"sym_bool_values", ElementType::Bool},
                                           {"sym_float_values", ElementType::Float64}}) {
            if (memberOf(stored_, table).contains(name) && !value.tensor) {
                value.type = ValueType{dtype, Shape(), {}};
            }
        }
        return value;
    }

    /// An argument is an object whose one key says its kind. It can be a list, of values and constants alike.
    void collectValues(const JsonValue& argument, std::vector<ValueId>& values, int depth) {
        for (auto part = argument.begin(); argument.is_structured() && depth < 8 && part != argument.end(); ++part) {
            if (part->is_string() && argument.is_object() && (part.key() == "name" || part.key() == "as_name")) {
                values.push_back(builder_.use(part->get_ref<const std::string&>()));
            } else {
                collectValues(*part, values, depth + 1);
            }
        }
    }

    std::vector<ValueId> valuesIn(const JsonValue& arguments) {
        std::vector<ValueId> values;
        collectValues(arguments, values, 0);
        return values;
    }

    static AttributeValue constantIn(const std::string& kind, const JsonValue& content) {
        if (kind == "as_scalar_type") {
            return {TypeName{std::string(exportedType(integerIn(content)).name())}};
        }
        if (kind.starts_with("as_sym_") || kind == "as_optional_tensors") {
            AttributeList items;
            for (const JsonValue& item : content) {
                const JsonValue& inner = item.is_object() && !item.empty() ? item.front() : item;
                const JsonValue& shown = inner.contains("name") ? inner["name"] : inner;
                if (shown.is_string()) {
                    items.push_back({EnumName{shown.get<std::string>()}});
                } else {
                    items.push_back(item.contains("as_none") ? AttributeValue{} : attributeFromJson(shown));
                }
            }
            return content.is_array() || items.empty() ? AttributeValue{std::move(items)} : items[0];
        }
        return kind == "as_none" ? AttributeValue{} : attributeFromJson(content);
    }

    void readArgument(Node& node, const std::string& name, const JsonValue& argument) {
        if (!argument.is_object() || argument.empty()) {
            throw FormatError("an argument of a node has no kind");
        }
        const std::string& kind = argument.begin().key();
        const JsonValue& content = argument.front();
        if (kind == "as_graph") {
            const GraphId inner =
                ExportedGraphReader(model_, content.at("graph"), weights_, progress_, depth_ + 1).read();
            model_[inner].name = content.at("name").get<std::string>();
            model_[inner].kind = GraphKind::Subgraph;
            model_[inner].parent = Place::of(id_, idAt<NodeId>(graph_.nodes.size()));
            node.attributes.push_back({model_[inner].name, {inner}});
            return;
        }
        const std::vector<ValueId> values = valuesIn(argument);
        if (!values.empty()) {
            node.op.edit().inputPorts.push_back(
                {name, static_cast<std::uint32_t>(node.inputs.size()), static_cast<std::uint32_t>(values.size())});
            node.inputs.append(values);
        }
        if (values.empty() || (content.is_array() && content.size() > values.size())) {
            node.attributes.push_back({name, constantIn(kind, content)});
        }
    }

    Node readNode(const JsonValue& record) {
        Node node{.op = Operator{.type = record.at("target").get<std::string>()}};
        std::size_t position = 0;
        for (const JsonValue& input : record.at("inputs")) {
            const auto name = input.at("name").get<std::string>();
            readArgument(node, name.empty() ? "arg" + std::to_string(position) : name, input.at("arg"));
            ++position;
        }
        node.outputs.append(valuesIn(record.at("outputs")));
        // Before it had a field of its own, a node's name was only that of its one result.
        if (const JsonValue& name = memberOf(record, "name"); name.is_string()) {
            node.name = name.get<std::string>();
        } else if (node.outputs.size() == 1) {
            node.name = graph_[node.outputs[0]].name;
        }
        node.details.edit().metadata = attributesFromJson(memberOf(record, "metadata"));
        if (const JsonValue& stack = memberOf(memberOf(record, "metadata"), "nn_module_stack"); stack.is_string()) {
            setModule(node, stack.get_ref<const std::string&>());
        }
        describeTarget(node);
        return node;
    }

    Model& model_;
    const JsonValue& stored_;
    const LiftedWeights& weights_;
    const Progress& progress_;
    int depth_;
    GraphId id_;
    /// Kept apart until it is whole, since adding a subgraph moves the model's graphs.
    Graph graph_;
    GraphBuilder builder_{graph_, id_, [this](const ValueKey& key, const Place& /*place*/) {
                              return describeValue(std::string(std::get<std::string_view>(key)));
                          }};
};

}  // namespace

GraphId readExportedGraph(Model& model, const JsonValue& graph, const LiftedWeights& weights,
                          const Progress& progress) {
    return ExportedGraphReader(model, graph, weights, progress, 0).read();
}

}  // namespace netloupe::pytorch
