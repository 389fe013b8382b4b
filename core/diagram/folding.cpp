#include "core/diagram/folding.h"

#include <algorithm>

#include "core/analysis/node_classes.h"
#include "core/diagram/graph_survey.h"
#include "core/model/meaning.h"
#include "core/model/ordering.h"

namespace netloupe {
namespace {

class FoldChooser {
public:
    FoldChooser(const Model& model, const GraphSurvey& survey, const ViewOptions& options)
        : model_(model),
          graph_(survey.graph),
          options_(options),
          order_(survey.order),
          classes_(survey.classes),
          isOutput_(graph_.marksFor(graph_.outputs)) {}

    std::vector<Fold> choose(const std::vector<bool>* shown) {
        folds_.assign(graph_.nodes.size(), Fold::None);
        for (std::size_t index = 0; shown != nullptr && index < folds_.size(); ++index) {
            folds_[index] = (*shown)[index] ? Fold::None : Fold::Omitted;
        }
        for (const NodeId id : order_) {
            if (!canVanish(id)) {
                continue;
            }
            if (classes_[indexOf(id)] == NodeClass::Stored) {
                folds_[indexOf(id)] = Fold::Stored;
            } else if (shown == nullptr && folds_[indexOf(id)] == Fold::None) {
                foldOnRequest(id);
            }
        }
        return std::move(folds_);
    }

private:
    void foldOnRequest(NodeId id) {
        Fold& fold = folds_[indexOf(id)];
        if (foldsAsConstant(id)) {
            fold = Fold::Constant;
        } else if (options_.foldShapes && servesOnlyShapes(id)) {
            fold = Fold::ShapeArithmetic;
        } else if (options_.foldQuantization && startsPair(id)) {
            fold = Fold::Requantization;
            for (const NodeId second : graph_[graph_[id].soleOutput()].consumers) {
                folds_[indexOf(second)] = Fold::Requantization;
            }
        }
    }

    bool foldsAsConstant(NodeId id) const {
        if (classes_[indexOf(id)] != NodeClass::Constant) {
            return false;
        }
        const bool converts = hasTrait(graph_[id], Trait::Quantizes) || hasTrait(graph_[id], Trait::Dequantizes);
        const bool isAskedFor = options_.foldConstants || (options_.foldQuantization && converts);
        return isAskedFor && hasOnlyFoldedInputs(id, 0);
    }

    /// A result that nothing uses, or that is an output, has no card to go into.
    bool canVanish(NodeId id) const {
        const IdList<ValueId>& outputs = graph_[id].outputs;
        return !outputs.empty() && std::ranges::all_of(outputs, [&](ValueId output) {
            return output != noValue && !graph_[output].consumers.empty() && !isOutput_[indexOf(output)];
        });
    }

    bool isFoldedOrOmitted(ValueId input) const {
        if (input == noValue) {
            return true;
        }
        const NodeId producer = graph_[input].producer;
        if (producer == noNode) {
            return model_.definitionOf(graph_[input]).tensor != nullptr;
        }
        return folds_[indexOf(producer)] == Fold::Stored || folds_[indexOf(producer)] == Fold::Constant;
    }

    bool hasOnlyFoldedInputs(NodeId id, std::size_t first) const {
        const Node& node = graph_[id];
        for (std::size_t position = first; position < node.inputs.size(); ++position) {
            if (!isFoldedOrOmitted(node.input(position))) {
                return false;
            }
        }
        return true;
    }

    bool servesOnlyShapes(NodeId id) const {
        const auto isShapeArithmetic = [&](NodeId node) {
            return classes_[indexOf(node)] == NodeClass::ShapeArithmetic;
        };
        if (classes_[indexOf(id)] != NodeClass::Constant) {
            return isShapeArithmetic(id);
        }
        const auto feedsOnlyShapes = [&](ValueId output) {
            return std::ranges::all_of(graph_[output].consumers, isShapeArithmetic);
        };
        return hasOnlyFoldedInputs(id, 0) && std::ranges::all_of(graph_[id].outputs, feedsOnlyShapes);
    }

    /// Whether it turns its first input into one result, by scales that have no card.
    bool onlyConverts(NodeId id, Trait direction) const {
        const Node& node = graph_[id];
        return hasTrait(node, direction) && node.soleOutput() != noValue && node.input(0) != noValue &&
               hasOnlyFoldedInputs(id, 1);
    }

    bool startsPair(NodeId id) const {
        if (classes_[indexOf(id)] != NodeClass::Live || !onlyConverts(id, Trait::Quantizes)) {
            return false;
        }
        const NodeId source = graph_[graph_[id].input(0)].producer;
        const bool sourceHasCard = source == noNode || folds_[indexOf(source)] == Fold::None;
        const ValueId codes = graph_[id].soleOutput();
        const auto endsPair = [&](NodeId second) {
            return second != source && onlyConverts(second, Trait::Dequantizes) && graph_[second].input(0) == codes;
        };
        return sourceHasCard && source != id && std::ranges::all_of(graph_[codes].consumers, endsPair);
    }

    const Model& model_;
    const Graph& graph_;
    const ViewOptions& options_;
    const std::vector<NodeId>& order_;
    const std::vector<NodeClass>& classes_;
    std::vector<bool> isOutput_;
    std::vector<Fold> folds_;
};

}  // namespace

std::vector<Fold> chooseFolds(const Model& model, const GraphSurvey& survey, const ViewOptions& options,
                              const std::vector<bool>* shown) {
    return FoldChooser(model, survey, options).choose(shown);
}

bool startsRequantization(const Graph& graph, const std::vector<Fold>& folds, NodeId node) {
    if (folds[indexOf(node)] != Fold::Requantization) {
        return false;
    }
    const NodeId before = graph[graph[node].inputs[0]].producer;
    return before == noNode || folds[indexOf(before)] != Fold::Requantization;
}

std::vector<Fold> foldHelpers(const GraphSurvey& survey, const std::vector<bool>* shown) {
    const Graph& graph = survey.graph;
    const Layers& layers = *survey.layers;
    const std::vector<NodeClass>& classes = survey.classes;
    std::vector<Fold> folds;
    for (std::size_t node = 0; node < classes.size(); ++node) {
        if (!layers.helpers[node] || kindOf(graph.nodes[node]) == OperatorKind::Input) {
            const bool isShown = shown == nullptr || (*shown)[indexOf(layers[layers.layerOfNode[node]].main())];
            folds.push_back(isShown ? Fold::None : Fold::Omitted);
        } else if (classes[node] == NodeClass::Stored) {
            folds.push_back(Fold::Stored);
        } else {
            folds.push_back(classes[node] == NodeClass::ShapeArithmetic ? Fold::ShapeArithmetic : Fold::Constant);
        }
    }
    return folds;
}

}  // namespace netloupe
