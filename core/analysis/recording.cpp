#include "core/analysis/recording.h"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/model/ordering.h"
#include "core/model/titles.h"

namespace netloupe {
namespace {

/// "/conv/Conv_output_0", "_conv_Conv_output_0" and "%2Fconv%2FConv_output_0" are all "conv_Conv_output_0".
std::string withoutMarks(std::string name) {
    static const RE2 marks(R"((%[0-9A-Fa-f]{2}|[[:punct:] ])+)", RE2::Latin1);
    static const RE2 ends("^_|_$", RE2::Latin1);
    RE2::GlobalReplace(&name, marks, "_");
    RE2::GlobalReplace(&name, ends, "");
    return name;
}

class ValueNames {
public:
    explicit ValueNames(const Model& model) {
        for (std::size_t index = 0; index < model.graphs.size(); ++index) {
            const auto id = idAt<GraphId>(index);
            for (std::size_t value = 0; value < model[id].values.size(); ++value) {
                if (!model[id].values[value].details->outer) {
                    add(OfValue, model[id].values[value].name, Place::of(id, idAt<ValueId>(value)));
                }
            }
            for (const Node& node : model[id].nodes) {
                if (node.firstOutput() != noValue) {
                    add(OfNode, node.name, Place::of(id, node.firstOutput()));
                }
            }
        }
    }

    /// With how sure that is: 0 is the surest.
    std::optional<std::pair<std::size_t, Place>> find(const std::string& name) const {
        const std::string plain = withoutMarks(name);
        for (std::size_t kind = 0; kind < names_.size(); ++kind) {
            if (const auto found = names_[kind].find(kind < OfValuePlainly ? name : plain);
                found != names_[kind].end()) {
                return found->second ? std::optional(std::pair(kind, *found->second)) : std::nullopt;
            }
        }
        return std::nullopt;
    }

private:
    enum Kind : std::uint8_t { OfValue, OfNode, OfValuePlainly, OfNodePlainly };

    void add(Kind kind, const std::string& name, const Place& place) {
        addTo(names_[kind], name, place);
        addTo(names_[kind + OfValuePlainly], withoutMarks(name), place);
    }

    using Names = std::unordered_map<std::string, std::optional<Place>>;

    /// A name that several values have leads to none, unless only one is in the main graph.
    static void addTo(Names& names, const std::string& name, const Place& place) {
        const auto [entry, isNew] = names.try_emplace(name, place);
        const bool isHidden = entry->second && entry->second->graph == mainGraph && place.graph != mainGraph;
        if (name.empty() || (!isNew && !isHidden)) {
            entry->second.reset();
        }
    }

    std::array<Names, 4> names_;
};

void sortAsComputed(Recording& recording) {
    std::vector<std::vector<std::size_t>> steps;
    for (const Graph& graph : recording.model->graphs) {
        steps.emplace_back(graph.nodes.size());
        std::size_t step = 0;
        std::ranges::for_each(topologicalOrder(graph), [&](NodeId node) { steps.back()[indexOf(node)] = ++step; });
    }
    std::ranges::stable_sort(recording.values, {}, [&](const RecordedValue& value) {
        const NodeId producer = (*recording.model)[value.place.graph][value.place.value].producer;
        return std::pair(value.place.graph,
                         producer == noNode ? 0 : steps[indexOf(value.place.graph)][indexOf(producer)]);
    });
}

bool hasOtherSize(const Value& value, const Tensor& recorded) {
    if (!value.type->shape) {
        return false;
    }
    const std::vector<std::int64_t> sizes = sizesIn(*value.type->shape);
    return !sizes.empty() && elementCountOf(sizes).value_or(recorded.elementCount()) != recorded.elementCount();
}

void measureRecorded(RecordedValue& value, const Progress& progress) {
    try {
        if (value.tensor->dtype != ElementType::String) {
            value.statistics = statisticsOf(*value.tensor, {progress.stop, {}});
        }
    } catch (const Error& error) {
        value.problem = error.what();
    }
}

const RecordedValue* firstWith(const Recording& recording, std::uint64_t Statistics::*count) {
    const auto found = std::ranges::find_if(
        recording.values, [&](const RecordedValue& value) { return value.statistics && *value.statistics.*count > 0; });
    return found != recording.values.end() ? &*found : nullptr;
}

std::string countedNames(const std::vector<std::string>& names, std::string_view noun) {
    return names.empty() ? "" : counted(names.size(), noun) + ": " + listedNames(names);
}

}  // namespace

const RecordedValue* Recording::find(const Place& value) const {
    const auto found = positions.find({value.graph, value.value});
    return found != positions.end() ? &values[found->second] : nullptr;
}

const RecordedValue* Recording::firstWithNan() const {
    return firstWith(*this, &Statistics::nans);
}

const RecordedValue* Recording::firstWithInfinity() const {
    return firstWith(*this, &Statistics::infinities);
}

std::string Recording::nameOf(const RecordedValue& value) const {
    return valueTitle((*model)[value.place.graph], value.place.value);
}

LabelledTexts Recording::summary() const {
    const auto placeText = [&](const RecordedValue* value) -> std::string {
        if (value == nullptr) {
            return {};
        }
        const Graph& graph = (*model)[value->place.graph];
        const NodeId producer = graph[value->place.value].producer;
        return shortened(nameOf(*value), 100) + (producer != noNode ? ", from " + graph[producer].shownType() : "");
    };
    const bool isClean = firstNotFinite() == nullptr && problems.empty();
    LabelledTexts all{{"recorded", counted(values.size(), "value") + (isClean ? ", without NaN or infinity" : "")},
                      {"first NaN", placeText(firstWithNan())},
                      {"first infinity", placeText(firstWithInfinity())},
                      {"not in the model", countedNames(unmatched, "name")},
                      {"of another size", countedNames(ofOtherSize, "value")},
                      {"not read", countedNames(problems, "array")}};
    std::erase_if(all, [](const auto& entry) { return entry.second.empty(); });
    return all;
}

Recording matchRecording(const ModelPtr& model, const SavedArrays& saved, const Progress& progress) {
    Recording recording{.model = model, .problems = saved.problems};
    const ValueNames names(*model);
    std::multimap<std::size_t, std::pair<const NamedTensor*, Place>> surestFirst;
    for (const NamedTensor& array : saved.arrays) {
        if (const auto match = names.find(array.name)) {
            surestFirst.emplace(match->first, std::pair(&array, match->second));
        } else {
            recording.unmatched.push_back(array.name);
        }
    }
    for (const auto& entry : surestFirst) {
        const auto& [array, place] = entry.second;
        if (recording.positions.try_emplace({place.graph, place.value}).second) {
            recording.values.push_back({place, array->tensor});
        } else {
            recording.unmatched.push_back(array->name);
        }
    }
    if (recording.values.empty()) {
        throw Error(saved.arrays.empty() ? "it holds no arrays"
                                         : "none of its names is that of a value or node of the model: " +
                                               listedNames(recording.unmatched));
    }
    sortAsComputed(recording);
    for (std::size_t position = 0; position < recording.values.size(); ++position) {
        progress.report(static_cast<double>(position) / static_cast<double>(recording.values.size()));
        RecordedValue& value = recording.values[position];
        recording.positions[{value.place.graph, value.place.value}] = position;
        measureRecorded(value, progress);
        if (!value.problem.empty()) {
            recording.problems.push_back(recording.nameOf(value) + " (" + value.problem + ')');
        }
        if (hasOtherSize((*model)[value.place.graph][value.place.value], *value.tensor)) {
            recording.ofOtherSize.push_back(recording.nameOf(value));
        }
    }
    return recording;
}

}  // namespace netloupe
