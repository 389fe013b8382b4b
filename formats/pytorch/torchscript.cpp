#include "formats/pytorch/torchscript.h"

#include <algorithm>

#include "core/model/errors.h"
#include "core/text/display_text.h"
#include "formats/pytorch/script_walker.h"

namespace netloupe::pytorch {
namespace {

/// The code reaches only the weights that it uses.
void addUnusedWeights(Graph& graph, const Graph& weights) {
    std::set<std::string> present;
    for (const Value& value : graph.values) {
        if (value.tensor) {
            present.insert(value.name);
        }
    }
    for (const Value& weight : weights.values) {
        if (!present.contains(weight.name)) {
            graph.add(weight);
        }
    }
}

/// "forward" first, and without Python's special ones.
std::vector<std::string> methodsOf(const ScriptClass& module) {
    std::vector<std::string> names = module.methods;
    std::erase_if(names, [](const std::string& name) { return name.starts_with("__"); });
    std::stable_partition(names.begin(), names.end(), [](const std::string& name) { return name == "forward"; });
    return names;
}

std::vector<Graph> graphsOf(const Records& records, const SavedState& state, std::span<const ValueType> examples,
                            const Progress& progress) {
    ScriptCode code(records);
    const std::string className(state.module.className());
    const ScriptClass* module = code.findClass(className);
    if (module == nullptr) {
        throw Error("it has no class " + shortened(className, 100));
    }
    Model drawn;
    std::uint64_t steps = 0;
    std::vector<std::string> waiting = methodsOf(*module);
    while (!waiting.empty()) {
        const std::string name = waiting.front();
        ScriptGraph graph(drawn, name);
        ScriptWalker walker(code, state, graph, steps, progress);
        walker.walkMethod(*code.findMethod(className, name),
                          name == "forward" ? examples : std::span<const ValueType>());
        graph.finish();
        // A method that another calls has been drawn within it.
        steps += waiting.size();
        std::erase_if(waiting,
                      [&](const std::string& other) { return walker.hasCalled(code.findMethod(className, other)); });
    }
    return std::move(drawn.graphs);
}

}  // namespace

void addScriptGraphs(Model& model, const Records& records, const SavedState& state, std::span<const ValueType> examples,
                     const Progress& progress) {
    try {
        std::vector<Graph> graphs = graphsOf(records, state, examples, progress);
        if (graphs.empty()) {
            return;
        }
        addUnusedWeights(graphs[0], model[mainGraph]);
        model.graphs = std::move(graphs);
        // Each module has this flag, and the outermost says it for all.
        std::erase_if(model.metadata, [](const Attribute& entry) { return entry.name.ends_with(".training"); });
        // The weights have new numbers.
        for (Warning& warning : model.warnings) {
            warning.place.reset();
        }
    } catch (const Error& error) {
        model.warnings.push_back(
            {"unreadable-code",
             std::string("only the weights are shown, since the code cannot be read: ") + error.what(),
             {}});
    }
}

}  // namespace netloupe::pytorch
