#include "core/diagram/diagram.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/diagram/bundles.h"
#include "core/diagram/edge_text.h"
#include "core/diagram/folding.h"
#include "core/diagram/graph_survey.h"
#include "core/diagram/layer_cards.h"
#include "core/layers/layer_facts.h"
#include "core/model/meaning.h"
#include "core/model/titles.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

class DiagramBuilder {
public:
    DiagramBuilder(const GraphSurvey& survey, const ViewOptions& options, const std::vector<bool>* shown,
                   const LayerView& view)
        : model_(survey.model),
          graph_(survey.graph),
          view_(view),
          isWhole_(shown == nullptr),
          folds_(view.layers ? foldHelpers(survey, shown) : chooseFolds(model_, survey, options, shown)),
          hasNoEdge_(graph_.values.size()),
          isInput_(graph_.marksFor(graph_.inputs)),
          sourceOf_(graph_.values.size(), noIndex),
          lastTargetOf_(graph_.values.size(), noIndex) {
        diagram_.members = Members(graph_);
        diagram_.boxOfMember.assign(diagram_.members.size(), noIndex);
    }

    Diagram run(const Progress& progress) && {
        reserve();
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
        diagram_.folding = std::make_shared<const Folding>(Folding{std::move(folds_), std::move(hasNoEdge_)});
        return std::move(diagram_);
    }

private:
    /// What stays unused takes no real memory, while growing would for a moment take double.
    void reserve() {
        std::size_t boxes = graph_.inputs.size() + graph_.outputs.size();
        std::size_t edges = graph_.outputs.size();
        for (std::size_t node = 0; node < folds_.size(); ++node) {
            boxes += folds_[node] == Fold::None ? 1 : 0;
            edges += folds_[node] == Fold::None ? graph_.nodes[node].inputs.size() : 0;
        }
        diagram_.boxes.reserve(boxes);
        diagram_.edges.reserve(edges);
    }

    /// Once all cards are there, and before any value gets a pill only to be an output.
    void noteFoldedValues() {
        for (const Box& box : diagram_.boxes) {
            for (const ValueId input :
                 box.node != noNode ? std::span(graph_[box.node].inputs) : std::span<const ValueId>()) {
                if (input != noValue) {
                    hasNoEdge_[indexOf(input)] = isFoldedValue(input);
                }
            }
        }
    }

    void addOperators(const Progress& progress) {
        const Index firstCard = countOf(diagram_.boxes);
        for (std::size_t index = 0; index < graph_.nodes.size(); ++index) {
            if (folds_[index] == Fold::None && !isInputRecord(graph_.nodes[index])) {
                addCard(idAt<NodeId>(index));
            }
        }
        const Index endOfCards = countOf(diagram_.boxes);
        noteFoldedValues();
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
        std::vector<LayerId> drawn;
        for (std::size_t index = 0; index < layers.all.size(); ++index) {
            if (folds_[indexOf(layers.all[index].main())] == Fold::None) {
                addLayer(drawn.emplace_back(idAt<LayerId>(index)));
            }
        }
        for (const LayerId id : drawn) {
            progress.throwIfCancelled();
            edgeFromLayer_.clear();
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

    void addLayer(LayerId id) {
        const Layer& layer = (*view_.layers)[id];
        const Index box = countOf(diagram_.boxes);
        const bool isOpen = std::ranges::find(view_.open, id) != view_.open.end();
        diagram_.boxes.push_back({.kind = isOpen ? BoxKind::Frame : BoxKind::Node,
                                  .category = categoryOf(graph_, layer),
                                  .node = layer.main(),
                                  .layer = id});
        if (isOpen) {
            for (const NodeId node : layer.nodes) {
                addCard(node);
                diagram_.boxes.back().parent = box;
            }
            return;
        }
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
            const bool isFolded = isFoldedValue(input);
            hasNoEdge_[indexOf(used)] = isFolded;
            if (isFolded || (source == target && diagram_.boxes[target].layer != noLayer)) {
                return;
            }
            const bool joinsLayers =
                source != noIndex && diagram_.boxes[source].layer != noLayer && diagram_.boxes[target].layer != noLayer;
            const std::size_t edge = joinsLayers
                                         ? edgeFromLayer_.try_emplace(source, diagram_.edges.size()).first->second
                                         : diagram_.edges.size();
            if (edge == diagram_.edges.size()) {
                connect(input, target, graph_[node].onlyWaitsFor(used));
            } else if (std::exchange(lastTargetOf_[indexOf(input)], target) != target) {
                diagram_.edges[edge].values.push_back(input);
            }
        });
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
        diagram_.boxes.push_back({.category = node.op->category, .node = id});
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
            if (!startsRequantization(graph_, folds_, idAt<NodeId>(index))) {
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
            if (diagram_.boxes[box].kind != BoxKind::Node) {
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
            diagram_.edges.push_back({.from = sourceOf_[indexOf(value)],
                                      .to = target,
                                      .net = static_cast<Index>(value),
                                      .values = {value},
                                      .isControl = isControl});
        }
    }

    const Model& model_;
    const Graph& graph_;
    const LayerView& view_;
    bool isWhole_;
    std::vector<Fold> folds_;
    std::vector<bool> hasNoEdge_;
    Diagram diagram_;
    std::vector<bool> isInput_;
    std::vector<Index> sourceOf_;
    std::vector<Index> lastTargetOf_;
    /// By source: the edges into the layer that is being connected.
    std::map<Index, std::size_t> edgeFromLayer_;
};

}  // namespace

Diagram buildDiagram(const std::shared_ptr<const GraphSurvey>& survey, const ViewOptions& options,
                     const std::vector<bool>* shown, const LayerView& layers, const Progress& progress) {
    Diagram diagram = DiagramBuilder(*survey, options, shown, layers).run(progress);
    diagram.survey = survey;
    return diagram;
}

}  // namespace netloupe
