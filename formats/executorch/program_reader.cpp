#include "formats/executorch/program_reader.h"

#include <algorithm>
#include <set>

#include "core/text/plain_text.h"
#include "formats/building/data_problems.h"
#include "formats/executorch/method_values.h"
#include "formats/executorch/schema.h"
#include "formats/executorch/xnnpack_graph.h"
#include "formats/operators/describe_node.h"

namespace netloupe::executorch {
namespace {

using Numbers = std::vector<std::int64_t>;

class MethodReader {
public:
    MethodReader(Model& model, const FlatTable& method, ProgramData& data, const Progress& progress)
        : model_(model),
          method_(method),
          data_(data),
          progress_(progress),
          draft_(model, method.text("name"), GraphKind::Entry),
          values_(draft_, method, data) {}

    void read() && {
        for (const std::int64_t number : method_.vector("inputs").integers()) {
            draft_.graph.inputs.push_back(values_.write(number));
        }
        for (const FlatTable& chain : method_.vector("chains").tables()) {
            for (const FlatTable& instruction : chain.vector("instructions").tables()) {
                progress_.throwIfCancelled();
                instruction.spend(unsharedNodeSize);
                draft_.builder.add(nodeOf(instruction.table("call")));
            }
        }
        for (const std::int64_t number : method_.vector("outputs").integers()) {
            if (values_.kindOf(number) == pytorch::ArgumentKind::Tensor || values_.flows(number)) {
                draft_.graph.outputs.push_back(values_.read(number));
            } else {
                draft_.graph.metadata.push_back({"returns", values_.constantAt(number)});
            }
        }
        draft_.graph.metadata.push_back({"planned memory", {method_.vector("non_const_buffer_sizes").integers()}});
        draft_.finish();
    }

private:
    Node nodeOf(const FlatTable& call) {
        if (call.is("KernelCall")) {
            return kernelNode(call);
        }
        if (call.is("DelegateCall")) {
            return delegateNode(call);
        }
        Node node{.op = Operator{.type = call ? std::string(call.type().name) : "unknown instruction"}};
        if (call) {
            node.inputs.push_back(values_.read(call.integer(call.type().fields.front())));
        }
        if (call.is("MoveCall")) {
            node.outputs.push_back(values_.write(call.integer("move_to")));
        } else if (call.is("JumpFalseCall")) {
            node.attributes.push_back({"destination_instruction", {call.integer("destination_instruction")}});
        }
        describeNode(node, operators().find(node.op->type));
        return node;
    }

    /// The last argument is what the kernel returns. Before it come the tensors that it writes that to.
    Numbers takeResults(Numbers& arguments, bool isInPlace) const {
        if (arguments.empty()) {
            return {};
        }
        Numbers results = values_.itemsOf(arguments.back());
        arguments.pop_back();
        const std::set<std::int64_t> written(results.begin(), results.end());
        const auto isWritten = [&](std::int64_t argument) {
            const Numbers items = values_.itemsOf(argument);
            return !items.empty() && written.contains(items.front());
        };
        while (!isInPlace && arguments.size() > 1 && isWritten(arguments.back())) {
            arguments.pop_back();
        }
        return results;
    }

    void addArgument(Node& node, const std::string& name, std::int64_t number) {
        const Numbers items = values_.itemsOf(number);
        const std::size_t before = node.inputs.size();
        for (const std::int64_t item : items) {
            if (values_.flows(item)) {
                addNamedInput(node, name, values_.read(item));
            }
        }
        const bool isSizes = values_.kindOf(number) == pytorch::ArgumentKind::List;
        if (isSizes || node.inputs.size() - before < items.size()) {
            node.attributes.push_back({name, values_.constantAt(number)});
        }
    }

    Node kernelNode(const FlatTable& call) {
        const FlatTable kernel = method_.vector("operators").table(call.integer("op_index"));
        const std::string fullName = kernel.text("name");
        const std::string overload = kernel.text("overload");
        const std::size_t colons = fullName.find("::");
        const std::string space = colons != std::string::npos ? fullName.substr(0, colons) : "";
        const std::string name = fullName.substr(colons != std::string::npos ? colons + 2 : 0);
        Node node{.op = Operator{.type = overload.empty() ? fullName : fullName + '.' + overload}};
        Numbers arguments = call.vector("args").integers();
        const Numbers results = takeResults(arguments, name.ends_with('_'));
        std::vector<pytorch::ArgumentKind> kinds;
        for (const std::int64_t number : arguments) {
            kinds.push_back(values_.kindOf(number));
        }
        const std::vector<std::string> names = pytorch::argumentNames(space, name, kinds);
        for (std::size_t index = 0; index < arguments.size(); ++index) {
            addArgument(node, names[index], arguments[index]);
        }
        for (const std::int64_t number : results) {
            if (number >= 0 && values_.kindOf(number) != pytorch::ArgumentKind::Null) {
                node.outputs.push_back(values_.write(number));
            }
        }
        pytorch::describeOperator(node, space, name);
        return node;
    }

    /// Returns the number of the graph's outputs, if there is a graph.
    std::optional<std::size_t> addPayload(Node& node, const FlatTable& delegate) {
        const std::size_t graphCount = model_.graphs.size();
        try {
            const ByteRange payload = data_.payloadOf(delegate);
            if (node.op->type != "XnnpackBackend") {
                delegate.spend(OpaqueBytes::mostShown);
                node.attributes.push_back({"payload", {OpaqueBytes(payload)}});
                return std::nullopt;
            }
            // Calls could name one payload again and again.
            const bool isRepeated = !payloads_.insert(payload.offset()).second;
            delegate.spend(isRepeated ? payload.size() : 0);
            GraphDraft inner(model_, "XNNPACK " + std::to_string(draft_.graph.nodes.size()), GraphKind::Subgraph,
                             &draft_);
            readXnnpackGraph(inner, payload, data_, progress_);
            const std::size_t outputs = inner.graph.outputs.size();
            inner.finishWithin(node, "graph");
            return outputs;
        } catch (const Error& error) {
            model_.graphs.resize(graphCount);
            node.details.edit().hasUnreadParameters = true;
            model_.warnings.push_back({"damaged-parameters",
                                       std::string("a delegate's payload cannot be read: ") + error.what(),
                                       draft_.nextNode()});
            return std::nullopt;
        }
    }

    Node delegateNode(const FlatTable& call) {
        const FlatTable delegate = method_.vector("delegates").table(call.integer("delegate_index"));
        Node node{.op = Operator{.type = delegate.text("id")}};
        const std::optional<std::size_t> statedOutputs = addPayload(node, delegate);
        for (const FlatTable& option : delegate.vector("compile_specs").tables()) {
            option.spend(OpaqueBytes::mostShown);
            const OpaqueBytes bytes(option.vector("value").bytes());
            const bool isText = bytes.head().size() == bytes.all().size() && looksLikeText(bytes.head());
            node.attributes.push_back(
                {option.text("key"), isText ? AttributeValue{bytes.head()} : AttributeValue{bytes}});
        }
        // Nothing marks where the outputs start, but they are the last, and have no elements yet.
        const Numbers arguments = call.vector("args").integers();
        std::size_t inputCount = arguments.size() - std::min(statedOutputs.value_or(0), arguments.size());
        while (!statedOutputs && inputCount > 0 && !values_.isDefined(arguments[inputCount - 1])) {
            --inputCount;
        }
        for (std::size_t index = 0; index < arguments.size(); ++index) {
            if (index < inputCount) {
                node.inputs.push_back(values_.read(arguments[index]));
            } else {
                node.outputs.push_back(values_.write(arguments[index]));
            }
        }
        describeNode(node, operators().find(statedOutputs ? "XnnpackBackend" : "DelegateCall"));
        return node;
    }

    Model& model_;
    FlatTable method_;
    ProgramData& data_;
    const Progress& progress_;
    GraphDraft draft_;
    MethodValues values_;
    std::set<std::uint64_t> payloads_;
};

}  // namespace

Model readProgram(const ByteRange& file, const Progress& progress) {
    FlatBuffer buffer(file);
    const FlatTable program = buffer.root(schema().root());
    std::vector<FlatTable> methods = program.vector("methods").tables();
    if (methods.empty()) {
        throw FormatError(program.offset(), "it has no method");
    }
    Model model{.formatVersion = file.head(8).substr(4)};
    ProgramData data(program, file, model.warnings);
    for (const FlatTable& method : methods) {
        method.spend(sizeof(Graph));
        MethodReader(model, method, data, progress).read();
    }
    // Methods are in the order of their names, and many only return a setting.
    const auto hasWork = [](const Graph& graph) { return graph.kind == GraphKind::Entry && !graph.nodes.empty(); };
    if (const auto first = std::ranges::find_if(model.graphs, hasWork); first != model.graphs.end()) {
        model.startGraph = idAt<GraphId>(first - model.graphs.begin());
    }
    // One warning of missing data says it for all tensors.
    if (model.warnings.empty()) {
        checkAllTensors(model);
    }
    return model;
}

}  // namespace netloupe::executorch
