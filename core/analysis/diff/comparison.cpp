#include "core/analysis/diff/comparison.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/analysis/diff/fingerprints.h"
#include "core/analysis/summary.h"
#include "core/model/titles.h"
#include "core/tensor/named_tensor.h"
#include "core/tensor/value_text.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

void note(Change& change, std::string_view what, const std::string& detail) {
    constexpr std::size_t mostDetails = 12;
    if (std::ranges::find(change.what, what) == change.what.end()) {
        change.what.push_back(what);
    }
    if (change.details.size() < mostDetails) {
        change.details.push_back(shortened(detail, 200));
    }
}

std::string arrowed(std::string_view label, std::string_view before, std::string_view after) {
    return fmt::format("{}: {} → {}", shortened(label, 60), shortened(before, 60), shortened(after, 60));
}

/// A symbol is a name, so only its being one counts. What one file leaves unsaid is no difference.
void noteTypes(Change& change, const std::string& label, const ValueType& one, const ValueType& other) {
    const auto sameSize = [](const Dimension& left, const Dimension& right) { return left.size == right.size; };
    if ((!one.dtype.name().empty() && !other.dtype.name().empty() && one.dtype != other.dtype) ||
        (one.isKnown() && other.isKnown() && one.composite != other.composite)) {
        note(change, "dtypes", arrowed(label, typeText(one), typeText(other)));
    }
    if (one.shape && other.shape && !std::ranges::equal(*one.shape, *other.shape, sameSize)) {
        note(change, "shapes", arrowed(label, shapeText(*one.shape), shapeText(*other.shape)));
    }
}

std::string storageOf(const Value& value) {
    const Tensor& tensor = *value.tensor;
    return fmt::format("{}{}{}", tensor.dtype.name(), tensor.encoding.empty() ? "" : " (" + tensor.encoding + ')',
                       value.quantization ? ", quantised" : "");
}

std::map<std::string, std::string> headerOf(const Model& model) {
    std::map<std::string, std::string> facts{{"format", model.formatName + ' ' + model.formatVersion},
                                             {"producer", model.producer},
                                             {"description", model.description}};
    for (const OperatorSet& set : model.operatorSets) {
        facts["operator set " + set.domain] = std::to_string(set.version);
    }
    for (const Attributes* attributes : {&model.properties, &model.metadata}) {
        for (const Attribute& attribute : *attributes) {
            facts[attribute.name] = attributeText(model, attribute.value, 64);
        }
    }
    return facts;
}

/// By graph: whether it is `start`, or lies within or is called by one that is marked.
std::vector<bool> graphsUsedBy(const Model& model, GraphId start) {
    std::vector<std::vector<GraphId>> used(model.graphs.size());
    for (std::size_t index = 0; index < model.graphs.size(); ++index) {
        const Graph& graph = model.graphs[index];
        if (graph.parent) {
            used[indexOf(graph.parent->graph)].push_back(idAt<GraphId>(index));
        }
        for (const Node& node : graph.nodes) {
            std::ranges::copy(graphsIn(node.attributes), std::back_inserter(used[index]));
            if (node.calls) {
                used[index].push_back(*node.calls);
            }
        }
    }
    std::vector<bool> marks(model.graphs.size());
    for (std::vector<GraphId> pending{start}; !pending.empty();) {
        const std::size_t graph = indexOf(pending.back());
        pending.pop_back();
        if (!marks[graph]) {
            marks[graph] = true;
            std::ranges::copy(used[graph], std::back_inserter(pending));
        }
    }
    return marks;
}

class Comparer {
public:
    Comparer(const ModelPtr& first, const ModelPtr& second, const Progress& progress, std::optional<GraphPair> only)
        : progress_(progress), quiet_{progress.stop, {}}, elements_(summarize(*first).parameters) {
        result_.models = {first, second};
        result_.match = matchModels(*first, *second, quiet_, only);
        for (const std::size_t side : {0, 1}) {
            isCompared_[side] =
                only ? graphsUsedBy(model(side), (*only)[side]) : std::vector(model(side).graphs.size(), true);
        }
    }

    Comparison run() && {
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
        std::array headers{headerOf(model(0)), headerOf(model(1))};
        std::ranges::for_each(headers[1], [&](const auto& entry) { headers[0].try_emplace(entry.first); });
        for (const auto& [key, text] : headers[0]) {
            if (text != headers[1][key]) {
                result_.metadata.push_back(arrowed(key, text, headers[1][key]));
            }
        }
        return std::move(result_);
    }

private:
    const Model& model(std::size_t side) const { return *result_.models[side]; }
    const Value& valueAt(std::size_t side, const Place& place) const { return model(side)[place.graph][place.value]; }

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
                result_.isReordered = result_.isReordered || partner->node < std::exchange(latest, partner->node);
                addIfAny(compareNode(place, *partner));
            }
        }
    }

    Change compareNode(const Place& first, const Place& second) {
        Change change{{first, second}};
        const Node& one = model(0)[first.graph][first.node];
        const Node& other = model(1)[second.graph][second.node];
        result_.renamedNodes += one.name != other.name ? 1 : 0;
        if (one.type != other.type || one.domain != other.domain) {
            note(change, "type", arrowed("type", one.type, other.type));
        }
        for (const bool isInput : {true, false}) {
            const std::array lists{isInput ? &one.inputs : &one.outputs, isInput ? &other.inputs : &other.outputs};
            for (std::size_t i = 0; i < std::max(lists[0]->size(), lists[1]->size()); ++i) {
                const auto placeIn = [&](std::size_t side) {
                    return Place::of(change.places[side]->graph, i < lists[side]->size() ? (*lists[side])[i] : noValue);
                };
                const Node& longer = i < lists[0]->size() ? one : other;
                std::string label = portLabel(isInput ? longer.inputPorts : longer.outputPorts, i);
                label = label.empty() ? fmt::format("{} {}", isInput ? "input" : "output", i) : label;
                isInput ? compareSources(change, label, {placeIn(0), placeIn(1)})
                        : compareResults(change, label, {placeIn(0), placeIn(1)});
            }
        }
        compareAttributes(change, one, other);
        return change;
    }

    void compareAttributes(Change& change, const Node& one, const Node& other) {
        std::map<std::string_view, std::array<const AttributeValue*, 2>> byName;
        for (const std::size_t side : {0, 1}) {
            for (const Attribute* attribute :
                 tellingAttributes(model(side)[change.places[side]->graph], side == 0 ? one : other)) {
                byName[attribute->name][side] = &attribute->value;
            }
        }
        for (const auto& [name, values] : byName) {
            if (values[0] != nullptr && values[1] != nullptr && sameAttribute(*values[0], *values[1])) {
                continue;
            }
            const AttributeValue* before = findAttribute(one.attributes, name);
            const AttributeValue* after = findAttribute(other.attributes, name);
            note(change, "attributes",
                 arrowed(name, before != nullptr ? attributeText(model(0), *before, 8) : "not set",
                         after != nullptr ? attributeText(model(1), *after, 8) : "not set"));
        }
    }

    bool sameAttribute(const AttributeValue& one, const AttributeValue& other) const {
        const bool areTensors = one.as<TensorPtr>() != nullptr && other.as<TensorPtr>() != nullptr;
        return hashOf(one, quiet_) == hashOf(other, quiet_) &&
               !(areTensors && differenceOf(**one.as<TensorPtr>(), **other.as<TensorPtr>(), quiet_).differs);
    }

    std::string sourceText(std::size_t side, const Place& place) const {
        return place.value == noValue ? "none" : valueTitle(model(side)[place.graph], place.value);
    }

    void compareSources(Change& change, const std::string& label, const std::array<Place, 2>& places) {
        if (places[0].value != noValue && places[1].value != noValue) {
            const std::array values{&model(0).definitionOf(valueAt(0, places[0])),
                                    &model(1).definitionOf(valueAt(1, places[1]))};
            const bool arePartners = result_.match.partnerOf(places[0], 0) == places[1];
            // A constant that has a node of its own is reported there.
            if (values[0]->tensor && values[1]->tensor &&
                !(arePartners && values[0]->producer != noNode && values[1]->producer != noNode)) {
                compareWeights(change, label, places);
            }
            if (arePartners || (values[0]->tensor && values[1]->tensor)) {
                return;
            }
        }
        if (places[0].value != noValue || places[1].value != noValue) {
            note(change, "inputs", arrowed(label, sourceText(0, places[0]), sourceText(1, places[1])));
        }
    }

    void compareResults(Change& change, const std::string& label, const std::array<Place, 2>& places) {
        if (places[0].value == noValue || places[1].value == noValue) {
            if (places[0].value != places[1].value) {
                note(change, "outputs", arrowed(label, sourceText(0, places[0]), sourceText(1, places[1])));
            }
            return;
        }
        const Value& one = valueAt(0, places[0]);
        const Value& other = valueAt(1, places[1]);
        if (one.tensor && other.tensor) {
            compareWeights(change, label, places);
            return;
        }
        noteTypes(change, label, one.type, other.type);
        if (!sameQuantization(one.quantization.get(), other.quantization.get())) {
            note(change, "dtypes", label + ": its quantisation differs");
        }
    }

    bool sameQuantization(const Quantization* one, const Quantization* other) const {
        if (one == nullptr || other == nullptr) {
            return one == other;
        }
        return std::ranges::all_of(std::array{&Quantization::scales, &Quantization::zeroPoints}, [&](auto part) {
            return one->*part && other->*part ? !differenceOf(*(one->*part), *(other->*part), quiet_).differs
                                              : one->*part == other->*part;
        });
    }

    void compareWeights(Change& change, const std::string& label, const std::array<Place, 2>& places) {
        const Value& one = model(0).definitionOf(valueAt(0, places[0]));
        const Value& other = model(1).definitionOf(valueAt(1, places[1]));
        const auto [entry, isNew] = compared_.try_emplace({one.tensor.get(), other.tensor.get()});
        const std::array storage{storageOf(one), storageOf(other)};
        if (isNew) {
            entry->second =
                differenceOf(*NamedTensor::of(one).realValues(), *NamedTensor::of(other).realValues(), quiet_);
            if (entry->second.differs || !entry->second.problem.empty() || storage[0] != storage[1]) {
                result_.weights.push_back({entry->second, places, {one.name, other.name}, storage});
            } else {
                ++result_.equalWeights;
            }
            done_ += one.tensor->elementCount();
            progress_.report(std::min(1.0, static_cast<double>(done_) / static_cast<double>(elements_ + 1)));
        }
        if (storage[0] != storage[1]) {
            note(change, "dtypes", arrowed(label, storage[0], storage[1]));
        }
        noteTypes(change, label, {{}, one.type.shape, {}}, {{}, other.type.shape, {}});
        if (const TensorDifference& difference = entry->second; difference.differs) {
            note(change, "weights",
                 difference.largest > 0 ? fmt::format("{}: values differ by up to {:.3g}", label, *difference.largest)
                                        : label + ": values differ");
        }
    }

    /// The inputs, the outputs, and the weights that no node has spoken for.
    void compareValues(const GraphMatch& match) {
        const auto placesOf = [&](ValueId one, ValueId other) {
            return std::array{Place::of(match.graphs[0], one), Place::of(match.graphs[1], other)};
        };
        for (const std::size_t side : {0, 1}) {
            const Graph& graph = model(side)[match.graphs[side]];
            const std::vector<bool> isInput = graph.marksFor(graph.inputs);
            for (std::size_t index = 0; index < graph.values.size(); ++index) {
                const Value& value = graph.values[index];
                const ValueId partner = match.values[side][index];
                const bool isOwn =
                    value.producer == noNode && (isInput[index] || (value.tensor && value.consumers.empty()));
                if (side == 0 && partner != noValue) {
                    const std::array places = placesOf(idAt<ValueId>(index), partner);
                    result_.renamedValues += value.name != valueAt(1, places[1]).name ? 1 : 0;
                    Change change{{places[0], places[1]}};
                    if (isOwn) {
                        compareResults(change, value.tensor ? "tensor" : "input", places);
                    }
                    addIfAny(std::move(change));
                } else if (isOwn && partner == noValue) {
                    addLone(side, Place::of(match.graphs[side], idAt<ValueId>(index)));
                }
            }
            std::vector<bool> isPaired(graph.values.size());
            std::ranges::for_each(match.outputs, [&](const auto& pair) { isPaired[indexOf(pair[side])] = true; });
            for (const ValueId output : graph.outputs) {
                if (!isPaired[indexOf(output)]) {
                    addLone(side, Place::of(match.graphs[side], output));
                }
            }
        }
        for (const std::array<ValueId, 2>& pair : match.outputs) {
            const std::array places = placesOf(pair[0], pair[1]);
            Change change{{places[0], places[1]}};
            compareSources(change, "output", places);
            addIfAny(std::move(change));
        }
    }

    const Progress& progress_;
    /// For steps whose own progress is not that of the whole.
    Progress quiet_;
    /// By side and graph.
    std::array<std::vector<bool>, 2> isCompared_;
    std::uint64_t elements_;
    std::uint64_t done_ = 0;
    std::map<std::pair<const Tensor*, const Tensor*>, TensorDifference> compared_;
    Comparison result_;
};

}  // namespace

std::string Comparison::summary() const {
    std::vector<std::string> parts;
    for (const std::string_view verb : {"added", "removed", "changed"}) {
        if (const auto count = std::ranges::count(changes, verb, &Change::verb); count > 0) {
            parts.push_back(fmt::format("{} {}", groupedDigits(count), verb));
        }
    }
    std::string text = parts.empty() ? "no differences" : fmt::format("{}", fmt::join(parts, ", "));
    const auto unread = std::ranges::count_if(
        weights, [](const WeightChange& weight) { return !weight.problem.empty() && !weight.differs; });
    if (!weights.empty()) {
        text += fmt::format("; {} of {} differ", groupedDigits(weights.size() - unread),
                            counted(weights.size() + equalWeights, "matched weight"));
    }
    return unread > 0 ? text + fmt::format(", and {} could not be read", groupedDigits(unread)) : text;
}

std::vector<std::string> Comparison::notes() const {
    std::vector<std::string> lines;
    if (renamedNodes + renamedValues > 0) {
        lines.push_back(
            fmt::format("{} and {} renamed", counted(renamedNodes, "node"), counted(renamedValues, "value")));
    }
    if (isReordered) {
        lines.emplace_back("the nodes are stored in another order");
    }
    lines.insert(lines.end(), metadata.begin(), metadata.end());
    return lines;
}

std::pair<std::string, std::string> Comparison::titleOf(const Change& change) const {
    const Place& place = change.place();
    const Graph& graph = (*models[change.side()])[place.graph];
    if (place.node != noNode) {
        return {nodeTitle(graph, place.node), graph[place.node].shownType()};
    }
    const bool isInput = std::ranges::find(graph.inputs, place.value) != graph.inputs.end();
    return {valueTitle(graph, place.value), isInput ? "input" : graph[place.value].tensor ? "tensor" : "output"};
}

Comparison compareModels(const ModelPtr& first, const ModelPtr& second, const Progress& progress,
                         std::optional<GraphPair> only) {
    return Comparer(first, second, progress, only).run();
}

}  // namespace netloupe
