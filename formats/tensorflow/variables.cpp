#include "formats/tensorflow/variables.h"

#include <algorithm>
#include <set>

#include "core/model/meaning.h"

namespace netloupe::tensorflow {
namespace {

struct StoredArgument {
    TensorPtr tensor;
    std::string name;
};
/// One for each argument of a function, without a tensor where there is none.
using StoredArguments = std::vector<StoredArgument>;

class VariableFinder {
public:
    VariableFinder(Model& model, GraphId main, const Checkpoint& checkpoint)
        : model_(model),
          main_(main),
          checkpoint_(checkpoint),
          arguments_(model.graphs.size()),
          callers_(model.graphs.size()) {}

    void run(const ProtoRecord& objects) {
        for (const ProtoRecord& object : objects.records("nodes")) {
            variableNames_.push_back(object.record("variable").text("name"));
        }
        attachByName();
        readClosures(objects);
        attachByClosures();
        passToFunctions();
    }

private:
    TensorPtr tensorWithKey(const std::string& key) const {
        const auto found = checkpoint_.tensors.find(key);
        return found != checkpoint_.tensors.end() ? found->second : nullptr;
    }

    StoredArgument variableOfObject(std::size_t object) const {
        if (object >= std::min(checkpoint_.keyOfObject.size(), variableNames_.size())) {
            return {};
        }
        return {tensorWithKey(checkpoint_.keyOfObject[object]), variableNames_[object]};
    }

    static bool isVariable(const Node& node) {
        return node.op->type.starts_with("Var") && !node.outputs.empty() && node.inputs.empty();
    }

    void attachByName() {
        std::map<std::string, TensorPtr> named;
        for (std::size_t object = 0; object < variableNames_.size(); ++object) {
            const auto [entry, isNew] = named.emplace(variableNames_[object], variableOfObject(object).tensor);
            entry->second = isNew ? entry->second : nullptr;
        }
        Graph& graph = model_[main_];
        for (const Node& node : graph.nodes) {
            if (!isVariable(node)) {
                continue;
            }
            const auto* shared = findAttributeAs<std::string>(node.attributes, "shared_name");
            const std::string& name = shared != nullptr && !shared->empty() ? *shared : node.name;
            if (const TensorPtr tensor = named[name] ? named[name] : tensorWithKey(name)) {
                graph[node.outputs[0]].setTensor(tensor);
            }
            variables_.insert(node.outputs[0]);
        }
    }

    void readClosures(const ProtoRecord& objects) {
        std::map<std::string, std::vector<std::int64_t>> bound;
        for (const ProtoRecord& entry : objects.records("concrete_functions")) {
            bound[entry.text("key")] = entry.record("value").integers("bound_inputs");
        }
        for (std::size_t index = indexOf(main_) + 1; index < model_.graphs.size(); ++index) {
            const std::vector<std::int64_t>& numbers = bound[model_.graphs[index].name];
            const std::size_t count = model_.graphs[index].inputs.size();
            if (!numbers.empty() && numbers.size() <= count) {
                StoredArguments& arguments = closures_[idAt<GraphId>(index)] = StoredArguments(count - numbers.size());
                std::ranges::transform(numbers, std::back_inserter(arguments),
                                       [&](std::int64_t object) { return variableOfObject(object); });
            }
        }
    }

    /// Several variables can have one name, but the call of a signature tells which is which.
    void attachByClosures() {
        Graph& graph = model_[main_];
        for (const Node& node : graph.nodes) {
            const auto* callee = findAttributeAs<GraphId>(node.attributes, "f");
            const auto closure = callee != nullptr ? closures_.find(*callee) : closures_.end();
            for (std::size_t position = 0; closure != closures_.end() && position < closure->second.size();
                 ++position) {
                if (const TensorPtr& tensor = closure->second[position].tensor;
                    tensor && variables_.contains(node.input(position))) {
                    graph[node.input(position)].setTensor(tensor);
                }
            }
        }
    }

    /// Callers come first, so that what they were given is passed on.
    void passToFunctions() {
        std::vector<GraphId> ready;
        for (std::size_t index = indexOf(main_); index < model_.graphs.size(); ++index) {
            for (const Node& node : model_.graphs[index].nodes) {
                std::ranges::for_each(innerGraphsOf(node), [&](GraphId callee) { ++callers_[indexOf(callee)]; });
            }
        }
        for (std::size_t index = indexOf(main_); index < model_.graphs.size(); ++index) {
            if (callers_[index] == 0) {
                ready.push_back(idAt<GraphId>(index));
            }
        }
        while (!ready.empty()) {
            const GraphId id = ready.back();
            ready.pop_back();
            storeArguments(id);
            for (const Node& node : model_[id].nodes) {
                for (const GraphId callee : innerGraphsOf(node)) {
                    noteCall(id, node, callee);
                    if (--callers_[indexOf(callee)] == 0) {
                        ready.push_back(callee);
                    }
                }
            }
        }
    }

    void noteCall(GraphId caller, const Node& node, GraphId callee) {
        const Graph& function = model_[callee];
        // A branch does not pass on its condition, and other operators take more than their function does.
        const std::size_t skipped = kindOf(node) == OperatorKind::Branch ? 1 : 0;
        const bool passesAll = node.inputs.size() == function.inputs.size() + skipped;
        StoredArguments given(function.inputs.size());
        for (std::size_t position = 0; passesAll && position < given.size(); ++position) {
            const Value& value = model_[caller][node.inputs[position + skipped]];
            // What a loop carries changes, unless it is the handle of a variable.
            if (kindOf(node) != OperatorKind::Loop ||
                function[function.inputs[position]].type->dtype.name() == "resource") {
                given[position] = {value.tensor, value.name};
            }
        }
        std::optional<StoredArguments>& agreed = arguments_[indexOf(callee)];
        for (std::size_t position = 0; agreed && position < given.size(); ++position) {
            given[position].tensor =
                (*agreed)[position].tensor == given[position].tensor ? given[position].tensor : nullptr;
        }
        agreed = std::move(given);
    }

    /// Only the last ones can go, since arguments are passed by position.
    void storeArguments(GraphId id) {
        Graph& function = model_[id];
        StoredArguments stored = arguments_[indexOf(id)].value_or(StoredArguments(function.inputs.size()));
        const auto closure = closures_.find(id);
        for (std::size_t position = 0; closure != closures_.end() && position < stored.size(); ++position) {
            stored[position] = closure->second[position].tensor ? closure->second[position] : stored[position];
        }
        for (; !stored.empty() && stored.back().tensor; stored.pop_back()) {
            Value& value = function[function.inputs.back()];
            value.setTensor(stored.back().tensor);
            value.details.edit().metadata.push_back({"argument", {std::exchange(value.name, stored.back().name)}});
            function.inputs.pop_back();
        }
    }

    Model& model_;
    GraphId main_;
    const Checkpoint& checkpoint_;
    /// By object.
    std::vector<std::string> variableNames_;
    std::set<ValueId> variables_;
    std::map<GraphId, StoredArguments> closures_;
    /// These two are by graph.
    std::vector<std::optional<StoredArguments>> arguments_;
    std::vector<std::size_t> callers_;
};

}  // namespace

void attachVariables(Model& model, GraphId main, const Checkpoint& checkpoint, const ProtoRecord& objects) {
    VariableFinder(model, main, checkpoint).run(objects);
}

}  // namespace netloupe::tensorflow
