#pragma once

#include "core/model/model.h"
#include "formats/building/graph_builder.h"

namespace netloupe {

/// A graph that has its place in the model, but is kept apart until it is whole, since adding graphs moves the others.
class GraphDraft {
public:
    /// With `enclosing`, it is a subgraph of the node that will be added there next. Throws FormatError if that nests
    /// too deep, or the model has too many graphs.
    GraphDraft(Model& model, std::string name, GraphKind kind, GraphDraft* enclosing = nullptr);
    GraphDraft(const GraphDraft&) = delete;
    GraphDraft& operator=(const GraphDraft&) = delete;

    /// A new value, which the name means from now on.
    ValueId define(const std::string& name, ValueType type = {});
    /// A new value that no name leads to.
    ValueId addStored(std::string name, Tensor tensor);
    Place nextNode() const { return Place::of(id, idAt<NodeId>(graph.nodes.size())); }
    /// Moves the graph into the model.
    GraphId finish();
    /// The same for a subgraph, which becomes that attribute of the node.
    void finishWithin(Node& node, std::string attribute);

    const GraphId id;
    Graph graph;
    GraphBuilder builder;

private:
    Model& model_;
    const GraphDraft* enclosing_;
    int depth_;
};

/// Gives the node one more input, in a port of that name.
void addNamedInput(Node& node, std::string_view port, ValueId value);

}  // namespace netloupe
