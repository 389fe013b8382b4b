#include "formats/mindir/graph_reader.h"

#include <map>

#include "core/model/limits.h"
#include "core/tensor/elements.h"
#include "core/tensor/stored_data.h"
#include "formats/building/graph_draft.h"
#include "formats/building/scope_path.h"
#include "formats/mindir/settings.h"
#include "formats/operators/describe_node.h"
#include "resources/embedded.h"

namespace netloupe::mindir {
namespace {

const OperatorTable& operators() {
    static const OperatorTable table(embedded::formatFile("mindir/operators.tsv"),
                                     embedded::formatFile("mindir/operators.rules"));
    return table;
}

constexpr std::string_view referenceMark = "REF::";

/// Names start with that of their graph.
std::string withoutGraphName(const std::string& name) {
    return name.substr(name.find(':') + 1);
}

class GraphsReader {
public:
    GraphsReader(Model& model, const ProtoRecord& root, const ModelFolder& folder, const Progress& progress)
        : model_(model), folder_(folder), progress_(progress), graphs_(root.records("functions")) {
        graphs_.insert(graphs_.begin(), root.record("graph"));
        for (const ProtoRecord& primitive : root.records("primitives")) {
            primitives_.emplace(primitive.text("name"), primitive);
        }
        for (std::size_t index = 0; index < graphs_.size(); ++index) {
            graphsByName_.emplace(graphs_[index].text("name"), idAt<GraphId>(index));
        }
    }

    void read() {
        for (const ProtoRecord& graph : graphs_) {
            GraphDraft draft(model_, graph.text("name"),
                             model_.graphs.empty() ? GraphKind::Entry : GraphKind::Function);
            readGraph(draft, graph);
            draft.finish();
        }
    }

private:
    ValueId define(GraphDraft& draft, const std::string& name, ValueType type) {
        const ValueId value = draft.define(name, std::move(type));
        places_[name] = Place::of(draft.id, value);
        return value;
    }

    /// A function may use any value of a graph that was read before it.
    ValueId use(GraphDraft& draft, const std::string& name) {
        const bool isNew = !draft.builder.find(name);
        const ValueId value = draft.builder.use(name);
        if (const auto outer = places_.find(name); isNew && outer != places_.end()) {
            draft.graph[value].details.edit().outer = outer->second;
        }
        return value;
    }

    void readGraph(GraphDraft& draft, const ProtoRecord& graph) {
        for (const ProtoRecord& parameter : graph.records("parameter")) {
            draft.graph[define(draft, parameter.text("name"), {})].setTensor(
                std::make_shared<const Tensor>(tensorOf(parameter, folder_)));
        }
        for (const ProtoRecord& input : graph.records("input")) {
            draft.graph.inputs.push_back(
                define(draft, input.text("name"),
                       input.has("tensor") ? typeOfTensor(input.records("tensor")[0]) : ValueType()));
        }
        const std::vector<ProtoRecord> nodes = graph.records("node");
        checkNodeCount(nodes.size());
        for (const ProtoRecord& record : nodes) {
            progress_.throwIfCancelled();
            draft.builder.add(nodeOf(draft, record));
        }
        for (const ProtoRecord& output : graph.records("output")) {
            draft.graph.outputs.push_back(use(draft, output.text("name")));
        }
    }

    /// The type may refer to a primitive with its settings, to a function, or to a value that is called.
    void setType(GraphDraft& draft, Node& node, const ProtoRecord& record) {
        const std::string stored = record.text("op_type");
        const std::string target = stored.substr(stored.starts_with(referenceMark) ? referenceMark.size() : 0);
        node.op.edit().type = target;
        if (const auto primitive = primitives_.find(target); primitive != primitives_.end()) {
            node.op.edit().type = primitive->second.text("op_type");
            for (const ProtoRecord& setting : primitive->second.records("attribute")) {
                addSetting(node, setting);
            }
        } else if (target != stored) {
            node.op.edit().type = "Call";
            if (const auto function = graphsByName_.find(target); function != graphsByName_.end()) {
                node.details.edit().calls = function->second;
            } else {
                node.inputs.push_back(use(draft, target));
            }
        }
    }

    void addSetting(Node& node, const ProtoRecord& setting) const {
        const std::string name = setting.text("name");
        if (name != "input_names" && name != "output_names") {
            node.attributes.push_back({name, valueOfSetting(setting, folder_)});
        }
    }

    Node nodeOf(GraphDraft& draft, const ProtoRecord& record) {
        Node node{.name = record.has("domain") ? record.text("domain") : withoutGraphName(record.text("name"))};
        node.scope = scopeFromName(std::string_view(node.name).substr(node.name.starts_with("Default/") ? 8 : 0));
        setType(draft, node, record);
        for (const std::string& name : record.texts("input")) {
            const auto function =
                graphsByName_.find(name.substr(name.starts_with(referenceMark) ? referenceMark.size() : 0));
            if (function != graphsByName_.end()) {
                node.attributes.push_back({"function", {function->second}});
            } else {
                node.inputs.push_back(use(draft, name));
            }
        }
        ValueType type;
        for (const ProtoRecord& setting : record.records("attribute")) {
            if (!describesResult(setting)) {
                addSetting(node, setting);
            } else if (const std::vector<ProtoRecord> tensors = setting.records("tensors");
                       tensors.size() == 1 && setting.text("ref_attr_name").find('[') == std::string::npos) {
                type = typeOfTensor(tensors[0]);
            }
        }
        for (const std::string& name : record.texts("output")) {
            node.outputs.push_back(define(draft, name, type));
        }
        if (node.op->type == "Constant" && !node.outputs.empty() && !node.attributes.empty()) {
            holdConstant(draft.graph[node.outputs[0]], node);
        }
        if (node.op->type == "MatMul" || node.op->type == "BatchMatMul") {
            showTransposes(draft.graph, node);
        }
        describeNode(node, operators().find(node.op->type));
        return node;
    }

    /// Later releases pass them as inputs, and the table needs them to tell the weight's axes.
    static void showTransposes(const Graph& graph, Node& node) {
        for (const auto& [position, name] : {std::pair{2, "transpose_a"}, {3, "transpose_b"}}) {
            const ValueId input = node.input(position);
            const TensorPtr flag = input != noValue ? graph[input].tensor : nullptr;
            if (flag && flag->dtype == ElementType::Bool && flag->state == DataState::Present &&
                flag->elementCount() == 1) {
                node.attributes.push_back({name, {allNumbers(*flag)[0] != 0}});
            }
        }
    }

    static void holdConstant(Value& result, Node& node) {
        const AttributeValue value = node.attributes.back().value;
        if (const auto* tensor = value.as<TensorPtr>()) {
            result.setTensor(*tensor);
            node.attributes.pop_back();
        } else if (const auto* integers = value.as<std::vector<std::int64_t>>()) {
            result.setTensor(vectorOf(ElementType::Int64, *integers));
        } else if (const auto* integer = value.as<std::int64_t>()) {
            result.setTensor(scalarOf(ElementType::Int64, *integer));
        } else if (const auto* truth = value.as<bool>()) {
            result.setTensor(scalarOf(ElementType::Bool, static_cast<std::uint8_t>(*truth)));
        } else if (const auto* real = value.as<double>()) {
            result.setTensor(scalarOf(ElementType::Float64, *real));
        }
    }

    Model& model_;
    const ModelFolder& folder_;
    const Progress& progress_;
    std::vector<ProtoRecord> graphs_;
    std::map<std::string, ProtoRecord> primitives_;
    std::map<std::string, GraphId> graphsByName_;
    std::unordered_map<std::string, Place> places_;
};

}  // namespace

void readGraphs(Model& model, const ProtoRecord& root, const ModelFolder& folder, const Progress& progress) {
    GraphsReader(model, root, folder, progress).read();
}

}  // namespace netloupe::mindir
