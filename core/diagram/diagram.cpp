#include "core/diagram/diagram.h"

#include <utility>

#include "core/diagram/card_text.h"
#include "core/tensor/value_text.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

class DiagramBuilder {
public:
    DiagramBuilder(const Model& model, GraphId graph, const ViewOptions& options)
        : model_(model),
          graph_(model[graph]),
          cardText_(model, graph_, options),
          isInput_(graph_.values.size()),
          isOutput_(graph_.values.size()),
          sourceOf_(graph_.values.size(), noIndex),
          lastTargetOf_(graph_.values.size(), noIndex) {
        diagram_.boxOfNode.assign(graph_.nodes.size(), noIndex);
        std::ranges::for_each(graph_.inputs, [&](ValueId input) { isInput_[indexOf(input)] = true; });
        std::ranges::for_each(graph_.outputs, [&](ValueId output) { isOutput_[indexOf(output)] = true; });
    }

    Diagram run() && {
        diagram_.boxes.reserve(graph_.nodes.size() + graph_.inputs.size() + graph_.outputs.size());
        for (const ValueId input : graph_.inputs) {
            if (const NodeId record = graph_[input].producer; record == noNode || isInputRecord(graph_[record])) {
                addInput(input);
            }
        }
        const Index firstCard = countOf(diagram_.boxes);
        for (std::size_t index = 0; index < graph_.nodes.size(); ++index) {
            if (diagram_.boxOfNode[index] == noIndex && !isFoldedConstant(graph_.nodes[index])) {
                addCard(idAt<NodeId>(index));
            }
        }
        for (Index box = firstCard, end = countOf(diagram_.boxes); box < end; ++box) {
            connectCard(box);
        }
        for (const ValueId output : graph_.outputs) {
            connect(output, addPill(BoxKind::Output, output));
        }
        return std::move(diagram_);
    }

private:
    bool isInputRecord(const Node& node) const {
        return node.inputs.empty() && node.outputs.size() == 1 && isInput_[indexOf(node.outputs[0])];
    }

    /// A constant that nothing uses, or that is an output, has no card to be folded into.
    bool isFoldedConstant(const Node& node) const {
        const auto folds = [&](ValueId output) {
            return output != noValue && graph_[output].tensor && !graph_[output].consumers.empty() &&
                   !isOutput_[indexOf(output)];
        };
        return node.inputs.empty() && node.implicitInputs.empty() && !node.outputs.empty() &&
               std::ranges::all_of(node.outputs, folds);
    }

    Index addPill(BoxKind kind, ValueId value) {
        diagram_.boxes.push_back({.kind = kind, .value = value, .title = shortened(valueTitle(graph_, value), 36)});
        return countOf(diagram_.boxes) - 1;
    }

    void fold(NodeId node, Index box) {
        if (node != noNode && diagram_.boxOfNode[indexOf(node)] == noIndex) {
            diagram_.boxOfNode[indexOf(node)] = box;
            diagram_.boxes[box].folded.push_back(node);
        }
    }

    void addInput(ValueId value) {
        if (sourceOf_[indexOf(value)] == noIndex) {
            sourceOf_[indexOf(value)] = addPill(BoxKind::Input, value);
            fold(graph_[value].producer, sourceOf_[indexOf(value)]);
        }
    }

    void addCard(NodeId id) {
        const Node& node = graph_[id];
        const Index box = countOf(diagram_.boxes);
        diagram_.boxOfNode[indexOf(id)] = box;
        diagram_.boxes.push_back({.category = node.category,
                                  .node = id,
                                  .title = shortened(node.shownType(), 40),
                                  .footer = shortened(node.fusedActivation, 24)});
        for (const ValueId output : node.outputs) {
            if (output != noValue) {
                sourceOf_[indexOf(output)] = box;
            }
        }
    }

    bool isFoldedValue(ValueId value) const {
        return sourceOf_[indexOf(value)] == noIndex && model_.definitionOf(graph_[value]).tensor;
    }

    void connectCard(Index box) {
        const Node& node = graph_[diagram_.boxes[box].node];
        diagram_.boxes[box].rows = cardText_.rowsOf(node, [&](ValueId input) { return isFoldedValue(input); });
        node.forEachInput([&](ValueId input) {
            if (isFoldedValue(input)) {
                fold(graph_[input].producer, box);
            } else {
                connect(input, box);
            }
        });
    }

    /// A value that comes from outside the graph, or from nowhere, is drawn as an input.
    void connect(ValueId value, Index target) {
        addInput(value);
        if (std::exchange(lastTargetOf_[indexOf(value)], target) != target) {
            diagram_.edges.push_back({.from = sourceOf_[indexOf(value)],
                                      .to = target,
                                      .values = {value},
                                      .label = edgeLabel(graph_[value].type)});
        }
    }

    const Model& model_;
    const Graph& graph_;
    CardText cardText_;
    Diagram diagram_;
    std::vector<bool> isInput_;
    std::vector<bool> isOutput_;
    std::vector<Index> sourceOf_;
    std::vector<Index> lastTargetOf_;
};

}  // namespace

Diagram buildDiagram(const Model& model, GraphId graph, const ViewOptions& options) {
    return DiagramBuilder(model, graph, options).run();
}

}  // namespace netloupe
