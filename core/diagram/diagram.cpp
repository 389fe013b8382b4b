#include "core/diagram/diagram.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/diagram/bundles.h"
#include "core/diagram/card_text.h"
#include "core/diagram/edge_text.h"
#include "core/diagram/folding.h"
#include "core/diagram/graph_survey.h"
#include "core/diagram/layer_cards.h"
#include "core/model/meaning.h"
#include "core/model/titles.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

class DiagramBuilder {
public:
    DiagramBuilder(const Model& model, const GraphSurvey& survey, const ViewOptions& options,
                   const std::vector<bool>* shown, const LayerView& view)
        : model_(model),
          survey_(survey),
          graph_(survey.graph),
          view_(view),
          isWhole_(shown == nullptr),
          folds_(view.layers ? foldHelpers(survey, shown) : chooseFolds(model, survey, options, shown)),
          cardText_(model, graph_, options, folds_, survey.usualType),
          isInput_(graph_.marksFor(graph_.inputs)),
          sourceOf_(graph_.values.size(), noIndex),
          lastTargetOf_(graph_.values.size(), noIndex) {
        diagram_.members = Members(graph_);
        diagram_.boxOfMember.assign(diagram_.members.size(), noIndex);
    }

    Diagram run(const Progress& progress) && {
        diagram_.boxes.reserve(std::ranges::count(folds_, Fold::None) + graph_.inputs.size() + graph_.outputs.size());
        for (const ValueId input : graph_.inputs) {
            if (const NodeId record = graph_[input].producer;
                isWhole_ && (record == noNode || isInputRecord(graph_[record]))) {
                addInput(input);
            }
        }
        if (view_.layers) {
            addLayers(progress);
        } else {
            addOperators(progress);
        }
        addOutputs();
        if (view_.layers) {
            bundlePills(diagram_, graph_);
        }
        return std::move(diagram_);
    }

private:
    void addOperators(const Progress& progress) {
        const Index firstCard = countOf(diagram_.boxes);
        for (std::size_t index = 0; index < graph_.nodes.size(); ++index) {
            if (folds_[index] == Fold::None && !isInputRecord(graph_.nodes[index])) {
                addCard(idAt<NodeId>(index));
            }
        }
        const Index endOfCards = countOf(diagram_.boxes);
        for (Index box = firstCard; box < endOfCards; ++box) {
            progress.throwIfCancelled();
            addRows(box);
        }
        foldRequantizations();
        for (Index box = firstCard; box < endOfCards; ++box) {
            progress.throwIfCancelled();
            const Node& node = graph_[diagram_.boxes[box].node];
            node.forEachInput([&](ValueId input) {
                if (isFoldedValue(input)) {
                    foldSourceOf(input, box);
                } else {
                    connect(input, box, node.onlyWaitsFor(input));
                }
            });
        }
    }

    void addLayers(const Progress& progress) {
        const Layers& layers = *(diagram_.layers = view_.layers);
        const LayerCards& cards = *survey_.layerCards;
        std::vector<LayerId> drawn;
        for (std::size_t index = 0; index < layers.all.size(); ++index) {
            if (folds_[indexOf(layers.all[index].main())] == Fold::None) {
                addLayer(drawn.emplace_back(idAt<LayerId>(index)), cards);
            }
        }
        for (const LayerId id : drawn) {
            progress.throwIfCancelled();
            std::ranges::for_each(layers[id].nodes, [&](NodeId node) { connectWithinLayers(node); });
        }
        for (std::size_t helper = 0; helper < layers.helpers.size(); ++helper) {
            const Index box = diagram_.boxOfMember[indexOf(layers[layers.layerOfNode[helper]].main())];
            if (layers.helpers[helper] && box != noIndex && fold(idAt<NodeId>(helper), box)) {
                diagram_.boxes[box].marks +=
                    folds_[helper] == Fold::Constant || folds_[helper] == Fold::ShapeArithmetic ? 1 : 0;
            }
        }
    }

    void addLayer(LayerId id, const LayerCards& cards) {
        const Layer& layer = (*view_.layers)[id];
        const Index box = countOf(diagram_.boxes);
        if (std::ranges::find(view_.open, id) != view_.open.end()) {
            diagram_.boxes.push_back(cards.frameOf(id));
            for (const NodeId node : layer.nodes) {
                addCard(node);
                diagram_.boxes.back().parent = box;
                addRows(countOf(diagram_.boxes) - 1);
            }
            return;
        }
        diagram_.boxes.push_back(cards.cardOf(id, cardText_, [&](ValueId input) { return isFoldedValue(input); }));
        diagram_.boxOfMember[indexOf(layer.main())] = box;
        for (const NodeId node : layer.nodes) {
            fold(node, box);
            giveResults(graph_[node], box);
        }
    }

    /// Quantisation gives each user a value of its own, or three. Within a closed layer they are the one before it.
    ValueId commonFormOf(ValueId value) const {
        const NodeId producer = graph_[value].producer;
        const OperatorKind kind = producer != noNode ? kindOf(graph_[producer]) : OperatorKind::Unknown;
        const bool isCopy = kind == OperatorKind::Dequantize || kind == OperatorKind::DynamicQuantize;
        const ValueId before = isCopy ? graph_[producer].input(0) : noValue;
        const Index box = sourceOf_[indexOf(value)];
        return before != noValue && box != noIndex && sourceOf_[indexOf(before)] == box ? before : value;
    }

    /// A layer's card has one edge from each card before it, whatever passes between them.
    void connectWithinLayers(NodeId node) {
        const Index target = diagram_.boxOfMember[indexOf(node)];
        graph_[node].forEachInput([&](ValueId used) {
            const ValueId input = commonFormOf(used);
            const Index source = sourceOf_[indexOf(input)];
            if (isFoldedValue(input) || (source == target && diagram_.boxes[target].layer != noLayer)) {
                return;
            }
            const bool joinsLayers =
                source != noIndex && diagram_.boxes[source].layer != noLayer && diagram_.boxes[target].layer != noLayer;
            const std::size_t edge =
                joinsLayers ? edgeOfLayers_.try_emplace({source, target}, diagram_.edges.size()).first->second
                            : diagram_.edges.size();
            if (edge == diagram_.edges.size()) {
                connect(input, target, graph_[node].onlyWaitsFor(used));
            } else if (std::exchange(lastTargetOf_[indexOf(input)], target) != target) {
                diagram_.edges[edge].values.push_back(input);
            }
        });
    }

    void addRows(Index box) {
        const Node& node = graph_[diagram_.boxes[box].node];
        diagram_.boxes[box].rows = cardText_.rowsOf(node, [&](ValueId input) { return isFoldedValue(input); });
    }

    bool isInputRecord(const Node& node) const {
        return node.inputs.empty() && node.soleOutput() != noValue && isInput_[indexOf(node.soleOutput())];
    }

    Index addPill(BoxKind kind, ValueId value) {
        diagram_.boxes.push_back({.kind = kind, .value = value, .title = shortened(valueTitle(graph_, value), 36)});
        return countOf(diagram_.boxes) - 1;
    }

    bool fold(NodeId node, Index box) {
        const bool isNew = node != noNode && diagram_.boxOfMember[indexOf(node)] == noIndex;
        if (isNew) {
            diagram_.boxOfMember[indexOf(node)] = box;
            diagram_.boxes[box].folded.push_back(node);
        }
        return isNew;
    }

    /// A value that comes from outside what is shown, or from nowhere, is drawn as an input.
    void addInput(ValueId value) {
        if (sourceOf_[indexOf(value)] == noIndex) {
            sourceOf_[indexOf(value)] = addPill(BoxKind::Input, value);
            if (const NodeId record = graph_[value].producer; record != noNode && isInputRecord(graph_[record])) {
                fold(record, sourceOf_[indexOf(value)]);
            }
        }
    }

    void addCard(NodeId id) {
        const Node& node = graph_[id];
        const Index box = countOf(diagram_.boxes);
        diagram_.boxOfMember[indexOf(id)] = box;
        diagram_.boxes.push_back({.category = node.op->category,
                                  .node = id,
                                  .title = shortened(node.shownType(), 40),
                                  .footer = shortened(node.op->fusedActivation, 24)});
        giveResults(node, box);
    }

    void giveResults(const Node& node, Index box) {
        for (const ValueId output : node.outputs) {
            if (output != noValue) {
                sourceOf_[indexOf(output)] = box;
            }
        }
    }

    bool isFoldedValue(ValueId id) const {
        const Value& value = graph_[id];
        const Fold fold = value.producer == noNode ? Fold::None : folds_[indexOf(value.producer)];
        return sourceOf_[indexOf(id)] == noIndex &&
               (model_.definitionOf(value).tensor || fold == Fold::Constant || fold == Fold::ShapeArithmetic);
    }

    /// Takes in the folded nodes that lead to the value, unless an earlier box has.
    void foldSourceOf(ValueId value, Index box) {
        for (std::vector<ValueId> pending{value}; !pending.empty();) {
            const ValueId next = pending.back();
            pending.pop_back();
            if (isFoldedValue(next) && fold(graph_[next].producer, box)) {
                graph_[graph_[next].producer].forEachInput([&](ValueId input) { pending.push_back(input); });
            }
        }
    }

    void foldRequantizations() {
        for (std::size_t index = 0; index < graph_.nodes.size(); ++index) {
            const Node& first = graph_.nodes[index];
            const NodeId before = folds_[index] == Fold::Requantization ? graph_[first.inputs[0]].producer : noNode;
            if (folds_[index] != Fold::Requantization ||
                (before != noNode && folds_[indexOf(before)] == Fold::Requantization)) {
                continue;
            }
            addInput(first.inputs[0]);
            const Index box = sourceOf_[indexOf(first.inputs[0])];
            IdList<NodeId> pair{idAt<NodeId>(index)};
            pair.append(graph_[first.outputs[0]].consumers);
            for (const NodeId node : pair) {
                fold(node, box);
                graph_[node].forEachInput([&](ValueId input) { foldSourceOf(input, box); });
                sourceOf_[indexOf(graph_[node].outputs[0])] = box;
            }
            if (diagram_.boxes[box].kind == BoxKind::Node) {
                diagram_.boxes[box].rows.push_back(cardText_.requantizationRow(first));
            } else {
                diagram_.boxes[box].title += " · Q/DQ";
            }
        }
    }

    /// In a part of a graph, also whatever the rest of it uses.
    void addOutputs() {
        std::vector<ValueId> outputs = graph_.outputs;
        const auto isComputedHere = [&](ValueId value) {
            return graph_[value].producer != noNode && folds_[indexOf(graph_[value].producer)] == Fold::None;
        };
        if (!isWhole_) {
            for (std::size_t index = 0; index < graph_.values.size(); ++index) {
                if (std::ranges::any_of(graph_.values[index].consumers,
                                        [&](NodeId consumer) { return folds_[indexOf(consumer)] == Fold::Omitted; })) {
                    outputs.push_back(idAt<ValueId>(index));
                }
            }
            std::erase_if(outputs, std::not_fn(isComputedHere));
            std::ranges::sort(outputs);
            outputs.erase(std::unique(outputs.begin(), outputs.end()), outputs.end());
        }
        for (const ValueId output : outputs) {
            connect(output, addPill(BoxKind::Output, output));
        }
    }

    void connect(ValueId value, Index target, bool isControl = false) {
        addInput(value);
        if (std::exchange(lastTargetOf_[indexOf(value)], target) != target) {
            diagram_.edges.push_back(
                {.from = sourceOf_[indexOf(value)],
                 .to = target,
                 .net = static_cast<Index>(value),
                 .values = {value},
                 .label = isControl ? "" : survey_.edgeText.labelOf(graph_[value]),
                 .isInferred = survey_.shapes->typeOf(graph_[value]).shape != graph_[value].type->shape,
                 .isControl = isControl});
        }
    }

    const Model& model_;
    const GraphSurvey& survey_;
    const Graph& graph_;
    const LayerView& view_;
    bool isWhole_;
    std::vector<Fold> folds_;
    CardText cardText_;
    Diagram diagram_;
    std::vector<bool> isInput_;
    std::vector<Index> sourceOf_;
    std::vector<Index> lastTargetOf_;
    std::map<std::pair<Index, Index>, std::size_t> edgeOfLayers_;
};

}  // namespace

Diagram buildDiagram(const Model& model, GraphId graph, const ViewOptions& options, const std::vector<bool>* shown,
                     const ShapesPtr& shapes, const LayerView& layers, const Progress& progress,
                     const Diagram* earlier) {
    std::shared_ptr<const GraphSurvey> survey = earlier != nullptr ? earlier->survey : nullptr;
    const bool stillHolds = survey && &survey->graph == &model[graph] && survey->shapes == shapes &&
                            (!layers.layers || survey->layers == layers.layers);
    if (!stillHolds) {
        survey = std::make_shared<const GraphSurvey>(model, graph, shapes, layers.layers, progress);
    }
    Diagram diagram = DiagramBuilder(model, *survey, options, shown, layers).run(progress);
    diagram.survey = std::move(survey);
    return diagram;
}

}  // namespace netloupe
