#include "formats/paddle/graph_reader.h"

#include <algorithm>

#include "core/model/errors.h"
#include "core/model/limits.h"
#include "core/tensor/stored_data.h"
#include "formats/building/graph_draft.h"
#include "formats/building/graph_ends.h"
#include "formats/building/scope_path.h"
#include "formats/operators/describe_node.h"
#include "resources/embedded.h"

namespace netloupe::paddle {
namespace {

const OperatorTable& operators() {
    static const OperatorTable table(embedded::formatFile("paddle/operators.tsv"),
                                     embedded::formatFile("paddle/operators.rules"));
    return table;
}

/// "1.relu_" is relu. The newer batch_norm has its inputs in another order.
const OperatorInfo* rowOf(const std::string& type) {
    std::string name = type.substr(type.find('.') + 1);
    const bool isNewer = name != type;
    name.resize(name.size() - (isNewer && name.ends_with('_') ? 1 : 0));
    const OperatorInfo* newer = isNewer ? operators().find(name, "newer") : nullptr;
    return newer != nullptr ? newer : operators().find(name);
}

/// A file has the ports by the alphabet. The result that counts, and the inputs that the table lists, come first.
std::vector<Argument> inUsualOrder(std::vector<Argument> arguments, const OperatorInfo* info, bool areResults) {
    std::ranges::stable_sort(arguments, {}, [&](const Argument& argument) -> std::ptrdiff_t {
        if (areResults) {
            return argument.port == "Out" || argument.port == "Output" || argument.port == "Y" ? 0 : 1;
        }
        return info != nullptr ? std::ranges::find(info->inputs, argument.port, &PortInfo::name) - info->inputs.begin()
                               : 0;
    });
    return arguments;
}

class BlockReader {
public:
    BlockReader(Model& model, const Program& program, const Weights& weights)
        : model_(model), program_(program), weights_(weights), isRead_(program.blocks.size()) {
        for (const Block& block : program.blocks) {
            for (const Operation& operation : block.operations) {
                for (const Argument& result : operation.outputs) {
                    ++writes_[result.variable];
                }
            }
        }
    }

    void readMain() {
        GraphDraft draft(model_, {}, GraphKind::Entry);
        for (const auto& [key, variable] : program_.variables) {
            if (variable.isWeight && variable.name.empty()) {
                define(draft, key, true);
            }
        }
        read(draft, 0);
        if (draft.graph.outputs.empty()) {
            draft.graph.outputs = unusedResults(draft.graph);
        }
        draft.finish();
    }

private:
    ValueId define(GraphDraft& draft, const std::string& key, bool isStored) {
        const auto found = program_.variables.find(key);
        const Variable variable = found != program_.variables.end() ? found->second : Variable();
        // Paddle Lite lets results of any shape share a variable, and states the type of only one.
        const bool isShared = !isStored && writes_[key] > 1;
        const ValueId id = draft.define(key, isShared ? ValueType() : variable.type);
        Value& value = draft.graph[id];
        value.name = variable.name.empty() ? key : variable.name;
        if (isStored) {
            Tensor absent{.dtype = variable.type.dtype, .shape = sizesIn(variable.type.shape.value_or(Shape()))};
            absent.setProblem(DataState::Missing, "no file of weights has it");
            value.setTensor(
                std::make_shared<const Tensor>(weights_.contains(value.name) ? weights_.at(value.name) : absent));
        }
        return id;
    }

    void read(GraphDraft& draft, std::size_t number) {
        isRead_[number] = true;
        const Block& block = program_.blocks[number];
        checkNodeCount(block.operations.size());
        for (const std::string& argument : block.arguments) {
            draft.graph.inputs.push_back(define(draft, argument, false));
        }
        for (const Operation& operation : block.operations) {
            draft.builder.add(nodeOf(draft, operation));
        }
    }

    void addInputs(GraphDraft& draft, Node& node, const Operation& operation, const OperatorInfo* info) {
        for (const Argument& argument : inUsualOrder(operation.inputs, info, false)) {
            // The newer form first gathers a list into one value.
            const auto list = lists_.find(argument.variable);
            for (const std::string& variable : list != lists_.end() ? list->second : std::vector{argument.variable}) {
                const ValueId input = variable.empty() ? noValue : draft.builder.use(variable);
                if (argument.port.empty()) {
                    node.inputs.push_back(input);
                } else {
                    addNamedInput(node, argument.port, input);
                }
            }
        }
    }

    Node nodeOf(GraphDraft& draft, const Operation& operation) {
        const OperatorInfo* info = rowOf(operation.type);
        const std::string name = operation.type.substr(operation.type.find('.') + 1);
        Node node{.op = Operator{.type = operation.type, .displayType = name == "p" ? "parameter" : name},
                  .attributes = operation.attributes};
        node.scope = scopeFromName(operation.scope);
        if (name != "feed") {
            addInputs(draft, node, operation, info);
        }
        for (const std::int64_t block : operation.blocks) {
            if (block > 0 && block < std::ssize(isRead_) && !isRead_[block]) {
                GraphDraft inner(model_, "block " + std::to_string(block), GraphKind::Subgraph, &draft);
                read(inner, block);
                if (inner.graph.outputs.empty()) {
                    inner.graph.outputs = unusedResults(inner.graph);
                }
                inner.finishWithin(node, inner.graph.name);
            }
        }
        if (name == "fetch" || name == "yield") {
            std::ranges::copy_if(node.inputs, std::back_inserter(draft.graph.outputs),
                                 [](ValueId input) { return input != noValue; });
        } else {
            for (const Argument& result : inUsualOrder(operation.outputs, info, true)) {
                node.outputs.push_back(define(draft, result.variable, name == "p"));
            }
        }
        if ((name == "feed" || name == "data") && !node.outputs.empty()) {
            draft.graph.inputs.push_back(node.outputs[0]);
        }
        if (name == "combine" && operation.outputs.size() == 1) {
            std::ranges::transform(operation.inputs, std::back_inserter(lists_[operation.outputs[0].variable]),
                                   &Argument::variable);
        }
        if (node.op->inputPorts.empty()) {
            describeNode(node, info);
        } else {
            describeNodeKeepingPorts(node, info);
        }
        holdListedConstant(draft.graph, node, name);
        if (const auto* activation = findAttributeAs<std::string>(node.attributes, "act_type")) {
            node.op.edit().fusedActivation = camelCase(*activation);
        }
        return node;
    }

    /// The newer form passes sizes and axes as the results of such an operator.
    static void holdListedConstant(Graph& graph, const Node& node, const std::string& name) {
        const auto* sizes = findAttributeAs<std::vector<std::int64_t>>(node.attributes, "value");
        if (name == "full_int_array" && sizes != nullptr && !node.outputs.empty()) {
            graph[node.outputs[0]].setTensor(vectorOf(ElementType::Int64, *sizes));
        }
    }

    Model& model_;
    const Program& program_;
    const Weights& weights_;
    std::vector<bool> isRead_;
    std::map<std::string, int> writes_;
    std::map<std::string, std::vector<std::string>> lists_;
};

}  // namespace

void addGraphs(Model& model, const Program& program, const Weights& weights) {
    if (program.blocks.empty() || program.blocks[0].operations.empty()) {
        throw FormatError("its program has no operators");
    }
    BlockReader(model, program, weights).readMain();
}

}  // namespace netloupe::paddle
