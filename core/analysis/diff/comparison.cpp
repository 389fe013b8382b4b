#include "core/analysis/diff/comparison.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/damage.h"
#include "core/analysis/diff/attribute_changes.h"
#include "core/analysis/diff/header_changes.h"
#include "core/analysis/diff/input_pairs.h"
#include "core/analysis/diff/weight_comparer.h"
#include "core/analysis/used_graphs.h"
#include "core/model/titles.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

std::string domainText(const Node& node) {
    return node.op->domain.empty() ? "none" : node.op->domain;
}

ValueId outputAt(const Node& node, std::size_t position) {
    return position < node.outputs.size() ? node.outputs[position] : noValue;
}

class Comparer {
public:
    Comparer(const ModelPtr& first, const ModelPtr& second, const Progress& progress, std::optional<GraphPair> only)
        : progress_(progress),
          quiet_{progress.stop, {}},
          result_{.models = {first, second}},
          weights_(result_, progress) {
        result_.match = matchModels(*first, *second, quiet_, only);
        for (const std::size_t side : {0, 1}) {
            isCompared_[side] =
                only ? graphsUsedBy(model(side), (*only)[side]) : std::vector(model(side).graphs.size(), true);
            if (model(side).architecture && !only) {
                isCompared_[side].back() = false;
            }
        }
    }

    Comparison run() && {
        weights_.compareUses(matchedNodes());
        for (const std::size_t side : {0, 1}) {
            for (std::size_t graph = 0; graph < model(side).graphs.size(); ++graph) {
                if (isCompared_[side][graph]) {
                    compareNodes(side, idAt<GraphId>(graph));
                }
            }
        }
        for (const GraphMatch& match : result_.match.graphs) {
            if (isCompared_[0][indexOf(match.graphs[0])] && isCompared_[1][indexOf(match.graphs[1])]) {
                compareValues(match);
            }
        }
        std::ranges::stable_sort(result_.weights, std::greater(), &WeightChange::largest);
        result_.metadata = headerChanges(model(0), model(1));
        addLosses();
        return std::move(result_);
    }

private:
    const Model& model(std::size_t side) const { return *result_.models[side]; }
    const Value& valueAt(std::size_t side, const Place& place) const { return model(side)[place.graph][place.value]; }

    std::vector<WeightComparer::Places> matchedNodes() const {
        std::vector<WeightComparer::Places> pairs;
        for (const GraphMatch& match : result_.match.graphs) {
            for (std::size_t node = 0; isCompared_[0][indexOf(match.graphs[0])] && node < match.nodes[0].size();
                 ++node) {
                if (const NodeId partner = match.nodes[0][node]; partner != noNode) {
                    pairs.push_back(
                        {Place::of(match.graphs[0], idAt<NodeId>(node)), Place::of(match.graphs[1], partner)});
                }
            }
        }
        return pairs;
    }

    void addLosses() {
        for (const std::size_t side : {0, 1}) {
            for (const Warning* loss : lossesOf(model(side))) {
                result_.gaps.push_back(fmt::format("the {} model: {}", side == 0 ? "first" : "second", loss->message));
            }
        }
    }

    void addLone(std::size_t side, const Place& place) { result_.changes.emplace_back().places[side] = place; }
    void addIfAny(Change change) {
        if (!change.what.empty()) {
            result_.changes.push_back(std::move(change));
        }
    }

    void compareNodes(std::size_t side, GraphId graph) {
        NodeId latest{0};
        for (std::size_t node = 0; node < model(side)[graph].nodes.size(); ++node) {
            progress_.throwIfCancelled();
            const Place place = Place::of(graph, idAt<NodeId>(node));
            if (const std::optional<Place> partner = result_.match.partnerOf(place, side); !partner) {
                addLone(side, place);
            } else if (side == 0) {
                result_.isReordered = result_.isReordered || partner->node < latest;
                latest = partner->node;
                addIfAny(compareNode(place, *partner));
            }
        }
    }

    Change compareNode(const Place& first, const Place& second) {
        Change change{{first, second}};
        const Node& one = model(0)[first.graph][first.node];
        const Node& other = model(1)[second.graph][second.node];
        result_.renamedNodes += one.name != other.name ? 1 : 0;
        if (one.op->type != other.op->type) {
            change.note("type", beforeAndAfter("type", one.op->type, other.op->type));
        } else if (one.op->domain != other.op->domain) {
            change.note("type", beforeAndAfter("domain", domainText(one), domainText(other)));
        }

        weights_.addNotes(change);
        for (const InputPair& inputs : pairInputs(one, other)) {
            compareSources(change, inputs.label,
                           {Place::of(first.graph, one.input(inputs.positions[0])),
                            Place::of(second.graph, other.input(inputs.positions[1]))});
        }
        for (std::size_t i = 0; i < std::max(one.outputs.size(), other.outputs.size()); ++i) {
            const Node& holder = i < one.outputs.size() ? one : other;
            compareResults(change, portLabelOr(holder.op->outputPorts, "output", i),
                           {Place::of(first.graph, outputAt(one, i)), Place::of(second.graph, outputAt(other, i))});
        }
        noteAttributeChanges(change, result_, quiet_);
        return change;
    }

    std::string sourceText(std::size_t side, const Place& place) const {
        return place.value == noValue ? "none" : valueTitle(model(side)[place.graph], place.value);
    }

    std::string sourceChangeText(const std::string& label, const std::array<Place, 2>& places) const {
        const std::array names{sourceText(0, places[0]), sourceText(1, places[1])};
        if (names[0] == names[1]) {
            return fmt::format("{}: {} has another source", shortened(label, 60), shortened(names[0], 60));
        }
        return beforeAndAfter(label, names[0], names[1]);
    }

    bool areStored(const std::array<Place, 2>& places) const {
        return model(0).definitionOf(valueAt(0, places[0])).tensor &&
               model(1).definitionOf(valueAt(1, places[1])).tensor;
    }

    /// Stored tensors need not be partners, since their values are compared.
    void compareSources(Change& change, const std::string& label, const std::array<Place, 2>& places) const {
        if (places[0].value == noValue && places[1].value == noValue) {
            return;
        }
        const bool areBothGiven = places[0].value != noValue && places[1].value != noValue;
        if (!areBothGiven || (result_.match.partnerOf(places[0], 0) != places[1] && !areStored(places))) {
            change.note("inputs", sourceChangeText(label, places));
        }
    }

    void compareResults(Change& change, const std::string& label, const std::array<Place, 2>& places) {
        if (places[0].value == noValue || places[1].value == noValue) {
            if (places[0].value != places[1].value) {
                change.note("outputs", beforeAndAfter(label, sourceText(0, places[0]), sourceText(1, places[1])));
            }
            return;
        }
        const Value& one = valueAt(0, places[0]);
        const Value& other = valueAt(1, places[1]);
        if (one.tensor && other.tensor) {
            weights_.compareStored(change, label, places);
            return;
        }
        change.noteTypes(label, *one.type, *other.type);
        const TensorDifference scales =
            differenceOf(one.details->quantization.get(), other.details->quantization.get(), quiet_);
        if (scales.differs) {
            change.note("dtypes", label + ": its quantisation differs");
        } else if (scales.isUncompared) {
            result_.gaps.push_back(
                fmt::format("the quantisation of {}: {}", shortened(sourceText(0, places[0]), 60), scales.problem));
        }
    }

    /// The inputs, the outputs, and the weights that no node has spoken for.
    void compareValues(const GraphMatch& match) {
        for (const std::size_t side : {0, 1}) {
            compareSourcelessValues(match, side);
            addLoneOutputs(match, side);
        }
        for (const std::array<ValueId, 2>& pair : match.outputs) {
            const std::array places{Place::of(match.graphs[0], pair[0]), Place::of(match.graphs[1], pair[1])};
            Change change{{places[0], places[1]}};
            compareSources(change, "output", places);
            // A constant that has a node of its own is reported there.
            const bool haveOwnNodes = result_.match.partnerOf(places[0], 0) == places[1] &&
                                      valueAt(0, places[0]).producer != noNode &&
                                      valueAt(1, places[1]).producer != noNode;
            if (areStored(places) && !haveOwnNodes) {
                weights_.compareStored(change, "output", places);
            }
            addIfAny(std::move(change));
        }
    }

    /// Pairs are compared, and counted if renamed, from the first side only.
    void compareSourcelessValues(const GraphMatch& match, std::size_t side) {
        const Graph& graph = model(side)[match.graphs[side]];
        const std::vector<bool> isInput = graph.marksFor(graph.inputs);
        for (std::size_t index = 0; index < graph.values.size(); ++index) {
            const Value& value = graph.values[index];
            const Place place = Place::of(match.graphs[side], idAt<ValueId>(index));
            const ValueId partner = match.values[side][index];
            const bool isUnusedWeight = value.tensor && value.consumers.empty();
            const bool belongsToNoNode = value.producer == noNode && (isInput[index] || isUnusedWeight);
            if (side == 0 && partner != noValue) {
                const std::array places{place, Place::of(match.graphs[1], partner)};
                result_.renamedValues += value.name != valueAt(1, places[1]).name ? 1 : 0;
                Change change{{places[0], places[1]}};
                if (belongsToNoNode || (value.tensor && model(1)[match.graphs[1]].nodes.empty())) {
                    compareResults(change, value.tensor ? "tensor" : "input", places);
                }
                addIfAny(std::move(change));
            } else if (belongsToNoNode && partner == noValue) {
                addLone(side, place);
                if (value.tensor && kindOf(value.tensor->dtype.element) == ElementKind::Float) {
                    result_.drifts.push_back({result_.changes.back().places, {.unmeasured = 1}});
                }
            }
        }
    }

    void addLoneOutputs(const GraphMatch& match, std::size_t side) {
        const Graph& graph = model(side)[match.graphs[side]];
        std::vector<bool> isPaired(graph.values.size());
        for (const std::array<ValueId, 2>& pair : match.outputs) {
            isPaired[indexOf(pair[side])] = true;
        }
        for (const ValueId output : graph.outputs) {
            if (!isPaired[indexOf(output)]) {
                addLone(side, Place::of(match.graphs[side], output));
            }
        }
    }

    const Progress& progress_;
    /// For steps whose own progress is not that of the whole.
    Progress quiet_;
    /// By side and graph.
    std::array<std::vector<bool>, 2> isCompared_;
    Comparison result_;
    WeightComparer weights_;
};

}  // namespace

Comparison compareModels(const ModelPtr& first, const ModelPtr& second, const Progress& progress,
                         std::optional<GraphPair> only) {
    return Comparer(first, second, progress, only).run();
}

}  // namespace netloupe
