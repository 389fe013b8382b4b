#include "core/diagram/folding.h"

#include <algorithm>

#include "core/analysis/node_classes.h"
#include "core/model/ordering.h"

namespace netloupe {
namespace {

bool quantizes(const Node& node) {
    return node.type == "QuantizeLinear" || node.type == "FloatToInt8";
}

bool dequantizes(const Node& node) {
    return node.type == "DequantizeLinear" || node.type == "Int8ToFloat";
}

class FoldChooser {
public:
    FoldChooser(const Model& model, const Graph& graph, const ViewOptions& options)
        : model_(model),
          graph_(graph),
          options_(options),
          order_(topologicalOrder(graph)),
          classes_(classifyNodes(model, graph, order_)),
          isOutput_(graph.marksFor(graph.outputs)) {}

    std::vector<Fold> choose(const std::vector<bool>* shown) {
        folds_.assign(graph_.nodes.size(), Fold::None);
        for (std::size_t index = 0; shown != nullptr && index < folds_.size(); ++index) {
            folds_[index] = (*shown)[index] ? Fold::None : Fold::Omitted;
        }
        for (const NodeId id : order_) {
            const NodeClass nodeClass = classes_[indexOf(id)];
            Fold& fold = folds_[indexOf(id)];
            if (nodeClass == NodeClass::Stored && canVanish(id)) {
                fold = Fold::Stored;
            } else if (fold != Fold::None || !canVanish(id) || shown != nullptr) {
                continue;
            } else if (nodeClass == NodeClass::Constant &&
                       (options_.foldConstants ||
                        (options_.foldQuantization && (quantizes(graph_[id]) || dequantizes(graph_[id])))) &&
                       hasOnlyFoldedInputs(id, 0)) {
                fold = Fold::Constant;
            } else if (options_.foldShapes && (nodeClass == NodeClass::ShapeArithmetic ||
                                               (nodeClass == NodeClass::Constant && servesOnlyShapes(id)))) {
                fold = Fold::ShapeArithmetic;
            } else if (options_.foldQuantization && nodeClass == NodeClass::Live && startsPair(id)) {
                fold = Fold::Requantization;
                std::ranges::for_each(graph_[graph_[id].outputs[0]].consumers,
                                      [&](NodeId second) { folds_[indexOf(second)] = Fold::Requantization; });
            }
        }
        return std::move(folds_);
    }

private:
    /// A result that nothing uses, or that is an output, has no card to go into.
    bool canVanish(NodeId id) const {
        const std::vector<ValueId>& outputs = graph_[id].outputs;
        return !outputs.empty() && std::ranges::all_of(outputs, [&](ValueId output) {
            return output != noValue && !graph_[output].consumers.empty() && !isOutput_[indexOf(output)];
        });
    }

    bool hasOnlyFoldedInputs(NodeId id, std::size_t first) const {
        const std::vector<ValueId>& inputs = graph_[id].inputs;
        return std::ranges::all_of(std::span(inputs).subspan(std::min(first, inputs.size())), [&](ValueId input) {
            const NodeId producer = input == noValue ? noNode : graph_[input].producer;
            return producer == noNode
                       ? input == noValue || model_.definitionOf(graph_[input]).tensor
                       : folds_[indexOf(producer)] == Fold::Stored || folds_[indexOf(producer)] == Fold::Constant;
        });
    }

    bool servesOnlyShapes(NodeId id) const {
        return hasOnlyFoldedInputs(id, 0) && std::ranges::all_of(graph_[id].outputs, [&](ValueId output) {
                   return std::ranges::all_of(graph_[output].consumers, [&](NodeId consumer) {
                       return classes_[indexOf(consumer)] == NodeClass::ShapeArithmetic;
                   });
               });
    }

    bool startsPair(NodeId id) const {
        const Node& node = graph_[id];
        if (!quantizes(node) || node.soleOutput() == noValue || node.input(0) == noValue ||
            !hasOnlyFoldedInputs(id, 1)) {
            return false;
        }
        const NodeId source = graph_[node.inputs[0]].producer;
        return (source == noNode || folds_[indexOf(source)] == Fold::None) && source != id &&
               std::ranges::all_of(graph_[node.outputs[0]].consumers, [&](NodeId second) {
                   return second != source && dequantizes(graph_[second]) && graph_[second].soleOutput() != noValue &&
                          graph_[second].inputs[0] == node.outputs[0] && hasOnlyFoldedInputs(second, 1);
               });
    }

    const Model& model_;
    const Graph& graph_;
    const ViewOptions& options_;
    std::vector<NodeId> order_;
    std::vector<NodeClass> classes_;
    std::vector<bool> isOutput_;
    std::vector<Fold> folds_;
};

}  // namespace

std::vector<Fold> chooseFolds(const Model& model, const Graph& graph, const ViewOptions& options,
                              const std::vector<bool>* shown) {
    return FoldChooser(model, graph, options).choose(shown);
}

}  // namespace netloupe
