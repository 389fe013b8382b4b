#include "formats/building/graph_draft.h"

#include <algorithm>

#include "core/model/errors.h"
#include "core/text/display_text.h"

namespace netloupe {

GraphDraft::GraphDraft(Model& model, std::string name, GraphKind kind, GraphDraft* enclosing)
    : id(idAt<GraphId>(model.graphs.size())),
      graph{.name = std::move(name), .kind = kind},
      builder(graph, id, {}, enclosing != nullptr ? &enclosing->builder : nullptr),
      model_(model),
      enclosing_(enclosing),
      depth_(enclosing != nullptr ? enclosing->depth_ + 1 : 0) {
    constexpr int deepest = 64;
    constexpr std::size_t mostGraphs = 200'000;
    if (depth_ > deepest) {
        throw FormatError("its graphs are nested more than " + std::to_string(deepest) + " deep");
    }
    if (model.graphs.size() >= mostGraphs) {
        throw FormatError("it has more than " + counted(mostGraphs, "graph") + ", which is the limit");
    }
    model.graphs.emplace_back();
}

ValueId GraphDraft::define(const std::string& name, ValueType type) {
    const ValueId value = graph.add(Value{.name = name});
    builder.setType(value, std::move(type));
    builder.bind(name, value);
    return value;
}

ValueId GraphDraft::addStored(std::string name, Tensor tensor) {
    Value value = Value::holding(std::make_shared<const Tensor>(std::move(tensor)));
    value.name = std::move(name);
    return graph.add(std::move(value));
}

GraphId GraphDraft::finish() {
    if (enclosing_ != nullptr) {
        graph.parent = enclosing_->nextNode();
    }
    model_[id] = std::move(graph);
    return id;
}

void GraphDraft::finishWithin(Node& node, std::string attribute) {
    for (const ValueId captured : builder.captured()) {
        if (std::ranges::count(node.details->implicitInputs, captured) == 0) {
            node.details.edit().implicitInputs.push_back(captured);
        }
    }
    node.attributes.push_back({std::move(attribute), {finish()}});
}

void addNamedInput(Node& node, std::string_view port, ValueId value) {
    std::vector<Port>& ports = node.op.edit().inputPorts;
    if (!ports.empty() && ports.back().name == port && ports.back().start + ports.back().count == node.inputs.size()) {
        ++ports.back().count;
    } else {
        ports.push_back({std::string(port), static_cast<std::uint32_t>(node.inputs.size())});
    }
    node.inputs.push_back(value);
}

}  // namespace netloupe
