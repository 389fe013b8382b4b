#include "formats/coreml/program_reader.h"

#include <algorithm>
#include <array>

#include "core/model/errors.h"
#include "core/model/limits.h"
#include "core/tensor/dequantize.h"
#include "formats/coreml/compressed_weights.h"
#include "formats/coreml/features.h"
#include "formats/coreml/operators.h"
#include "formats/coreml/program_values.h"
#include "formats/operators/describe_node.h"

namespace netloupe::coreml {
namespace {

using Entries = std::vector<std::pair<std::string, ProtoRecord>>;

/// A map's order in a file means nothing. Those that the table lists come first, and the others by name.
Entries entriesOf(const ProtoRecord& owner, const std::string& field, const OperatorInfo* info = nullptr) {
    Entries entries;
    for (const ProtoRecord& entry : owner.records(field)) {
        entries.emplace_back(entry.text("key"), entry.record("value"));
    }
    const auto rankOf = [info](const Entries::value_type& entry) {
        const std::ptrdiff_t position =
            info == nullptr ? 0 : std::ranges::find(info->inputs, entry.first, &PortInfo::name) - info->inputs.begin();
        return std::pair(position, std::string_view(entry.first));
    };
    std::ranges::sort(entries, {}, rankOf);
    return entries;
}

class FunctionReader {
public:
    FunctionReader(ProgramValues& values, const Reading& reading) : values_(values), reading_(reading) {}

    void read(GraphDraft& draft, const ProtoRecord& function) {
        addInputs(draft, function);
        draft.graph.metadata.push_back({"opset", {function.text("opset")}});
        if (const std::optional<ProtoRecord> block =
                function.valueAt("block_specializations", function.text("opset"))) {
            readBlock(draft, *block);
        }
    }

private:
    static void addInputs(GraphDraft& draft, const ProtoRecord& owner) {
        for (const ProtoRecord& input : owner.records("inputs")) {
            draft.graph.inputs.push_back(draft.define(input.text("name"), typeInProgram(input.record("type"))));
        }
    }

    void readBlock(GraphDraft& draft, const ProtoRecord& block) {
        addInputs(draft, block);
        const std::vector<ProtoRecord> operations = block.records("operations");
        checkNodeCount(operations.size());
        for (const ProtoRecord& operation : operations) {
            reading_.progress.throwIfCancelled();
            draft.builder.add(readOperation(draft, operation));
        }
        for (const std::string& name : block.texts("outputs")) {
            draft.builder.addOutput(name);
        }
    }

    Node readOperation(GraphDraft& draft, const ProtoRecord& operation) {
        Node node{.op = Operator{.type = operation.text("type")}};
        const OperatorInfo* info = programOperators().find(node.op->type);
        const bool isCompressed = node.op->type.starts_with("constexpr_");
        const bool isConstant = isCompressed || node.op->type == "const";
        WeightParts parts;
        for (const auto& [name, value] : entriesOf(operation, "attributes")) {
            if (name == "name") {
                const AttributeValue text = values_.attributeOf(value);
                node.name = text.as<std::string>() != nullptr ? *text.as<std::string>() : "";
            } else if (const TensorPtr part = isConstant ? values_.tensorOf(value) : nullptr) {
                parts[name] = part;
            } else {
                node.attributes.push_back({name, values_.attributeOf(value)});
            }
        }
        for (const auto& [port, argument] : entriesOf(operation, "inputs", info)) {
            for (const ProtoRecord& binding : argument.records("arguments")) {
                if (isCompressed) {
                    parts[port] = partBoundBy(draft, node, port, binding);
                } else {
                    addArgument(draft, node, port, binding);
                }
            }
        }
        readBlocks(draft, node, operation);
        for (const ProtoRecord& output : operation.records("outputs")) {
            node.outputs.push_back(draft.define(output.text("name"), typeInProgram(output.record("type"))));
        }
        if (isConstant && !node.outputs.empty()) {
            store(draft.graph, node, parts);
        }
        describeNodeKeepingPorts(node, info);
        addSettings(draft.graph, node);
        return node;
    }

    void readBlocks(GraphDraft& draft, Node& node, const ProtoRecord& operation) {
        const bool isBranch = node.op->type == "cond";
        std::size_t count = 0;
        for (const ProtoRecord& block : operation.records("blocks")) {
            const auto names = isBranch ? std::array{"then", "else"} : std::array{"condition", "body"};
            const std::string name = count < names.size() ? names.at(count) : "block" + std::to_string(count);
            GraphDraft inner(reading_.model, name, GraphKind::Subgraph, &draft);
            readBlock(inner, block);
            inner.finishWithin(node, name);
            ++count;
        }
    }

    void addArgument(GraphDraft& draft, Node& node, const std::string& port, const ProtoRecord& binding) {
        if (binding.has("name")) {
            addNamedInput(node, port, draft.builder.use(binding.text("name")));
        } else if (const TensorPtr tensor = values_.tensorOf(binding.record("value"))) {
            addNamedInput(node, port, draft.addStored(node.name + '.' + port, *tensor));
        } else {
            node.attributes.push_back({port, values_.attributeOf(binding.record("value"))});
        }
    }

    /// What an earlier step gave is now part of this weight, and must not count twice.
    TensorPtr partBoundBy(GraphDraft& draft, Node& node, const std::string& port, const ProtoRecord& binding) {
        if (!binding.has("name")) {
            return values_.tensorOf(binding.record("value"));
        }
        const ValueId earlier = draft.builder.use(binding.text("name"));
        addNamedInput(node, port, earlier);
        const auto found = constants_.find(binding.text("name"));
        if (found == constants_.end()) {
            return nullptr;
        }
        const Value& whole = found->second;
        draft.graph[earlier].tensor = nullptr;
        draft.graph[earlier].details.edit().quantization = nullptr;
        return whole.details->quantization ? dequantized(whole.tensor, *whole.details->quantization) : whole.tensor;
    }

    void store(Graph& graph, const Node& node, WeightParts& parts) {
        Value& result = graph[node.outputs.back()];
        Value stored;
        try {
            stored = node.op->type == "const" ? Value{.tensor = parts["val"]} : expandedWeight(node.op->type, parts);
        } catch (const Error& error) {
            Tensor unread{.dtype = result.type->dtype, .shape = sizesIn(result.type->shape.value_or(Shape()))};
            unread.setProblem(DataState::Missing, error.what());
            stored.tensor = std::make_shared<const Tensor>(std::move(unread));
        }
        if (!stored.tensor) {
            return;
        }
        result.tensor = stored.tensor;
        result.details = stored.details;
        constants_[result.name] = std::move(stored);
        // A step of a sparse weight hands on its mask first.
        if (const TensorPtr mask = parts[parts.contains("data_mask") ? "data_mask" : "indices_mask"];
            mask && node.outputs.size() > 1) {
            constants_[graph[node.outputs[0]].name] = Value::holding(mask);
        }
    }

    /// A program passes strides and modes as constant inputs. They are attributes too, as in every other format.
    void addSettings(const Graph& graph, Node& node) const {
        for (const Port& port : node.op->inputPorts) {
            const Value& input = graph[node.inputs[port.start]];
            const auto outer = input.details->outer ? constants_.find(input.name) : constants_.end();
            const TensorPtr& tensor = outer != constants_.end() ? outer->second.tensor : input.tensor;
            const bool isOperand = port.name == "x" || port.name == "y" || port.count > 1;
            if (const std::optional<AttributeValue> setting =
                    tensor && !isOperand ? settingIn(*tensor) : std::nullopt) {
                node.attributes.push_back({port.name, *setting});
            }
        }
    }

    ProgramValues& values_;
    const Reading& reading_;
    std::unordered_map<std::string, Value> constants_;
};

void describeEnds(GraphDraft& draft, const ProtoRecord& description) {
    for (const char* side : {"input", "output", "state"}) {
        for (const ProtoRecord& feature : description.records(side)) {
            if (const std::optional<ValueId> value = draft.builder.find(feature.text("name"))) {
                describeFeature(draft.graph[*value], feature);
            }
        }
    }
}

}  // namespace

void readProgram(GraphDraft& draft, const ProtoRecord& program, const ProtoRecord& description,
                 const Reading& reading) {
    Entries functions = entriesOf(program, "functions");
    const std::string first = description.has("defaultFunctionName") ? description.text("defaultFunctionName") : "main";
    std::stable_partition(functions.begin(), functions.end(), [&](const auto& entry) { return entry.first == first; });
    ProgramValues values(reading);
    const auto readInto = [&](GraphDraft& target, const Entries::value_type& function) {
        target.graph.name = function.first;
        FunctionReader(values, reading).read(target, function.second);
        describeEnds(target, description);
        for (const ProtoRecord& own : description.records("functions")) {
            if (own.text("name") == function.first) {
                describeEnds(target, own);
            }
        }
    };
    for (const auto& function : functions) {
        if (&function == &functions.front()) {
            readInto(draft, function);
            continue;
        }
        GraphDraft further(reading.model, {}, GraphKind::Entry);
        readInto(further, function);
        further.finish();
    }
    for (const auto& [name, value] : entriesOf(program, "attributes")) {
        draft.graph.metadata.push_back({name, values.attributeOf(value)});
    }
}

}  // namespace netloupe::coreml
