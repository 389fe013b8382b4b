#pragma once

#include <map>

#include "formats/building/graph_draft.h"
#include "formats/pytorch/script_symbol.h"

namespace netloupe::pytorch {

/// The arguments of a call. The last few have names.
struct ScriptArguments {
    std::vector<Symbol> values;
    std::vector<std::string> keywords;
};

/// Turns calls into the nodes of one entry graph and of its subgraphs.
class ScriptGraph {
public:
    ScriptGraph(Model& model, std::string name);

    /// Where the nodes that follow belong.
    struct Module {
        std::string path;
        std::string className;
    };
    Module module;

    /// Adds a node with one result.
    Symbol call(const std::string& space, const std::string& name, const ScriptArguments& arguments);
    /// Gives the last node several results in place of that one, which nothing has used. Nothing if it is another's.
    std::optional<std::vector<Symbol>> widen(const Symbol& result, std::size_t count);
    /// Takes the result from the last node, if it has that one.
    void discard(const Symbol& result);

    /// Of the innermost open graph.
    Symbol addInput(const std::string& name, ValueType type = {});
    void addOutput(const Symbol& symbol);
    /// It belongs to the entry graph, whichever is open.
    Symbol addWeight(Value weight);

    void openSubgraph(std::string name);
    /// Sets the innermost graph aside, until it is opened again or closed.
    std::unique_ptr<GraphDraft> suspend();
    void resume(std::unique_ptr<GraphDraft> draft) { open_.push_back(std::move(draft)); }
    /// Adds a branch or loop that holds these graphs.
    std::vector<Symbol> addControl(const std::string& name, const ScriptArguments& arguments,
                                   std::span<const std::unique_ptr<GraphDraft>> graphs, std::size_t resultCount);
    bool isInSubgraph() const { return open_.size() > 1; }

    Graph& entry() { return open_.front()->graph; }
    void finish() { open_.front()->finish(); }

private:
    GraphDraft& current() { return *open_.back(); }
    Node startNode(const std::string& space, const std::string& name, const ScriptArguments& arguments);
    void addArgument(Node& node, const std::string& name, const Symbol& argument);
    AttributeValue connect(Node& node, const std::string& port, const Symbol& argument);
    Symbol addResult(Node& node, std::string name, bool isPlain);
    bool isResultOfLast(const Symbol& result);

    Model& model_;
    std::vector<std::unique_ptr<GraphDraft>> open_;
    std::int64_t nextKey_ = 0;
    std::size_t nodeCount_ = 0;
    std::map<std::string, std::size_t> nameCounts_;
};

}  // namespace netloupe::pytorch
