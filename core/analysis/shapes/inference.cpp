#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/file_facts.h"
#include "core/analysis/shapes/function_attributes.h"
#include "core/analysis/shapes/last_uses.h"
#include "core/analysis/shapes/node_work.h"
#include "core/analysis/shapes/recent_types.h"
#include "core/analysis/shapes/shapes.h"
#include "core/analysis/shapes/size_names.h"
#include "core/model/ordering.h"
#include "core/model/titles.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace shapes {
namespace {

constexpr int deepestCall = 32;
constexpr std::size_t mostWarnings = 50;
constexpr std::size_t mostOpenSizes = 1000;

/// One run of a graph. Functions and loop bodies have several.
struct Frame {
    GraphId graph;
    const Frame* caller = nullptr;
    /// What a function's attribute references stand for.
    const Attributes* arguments = nullptr;
    FactTable facts;
    int depth = 0;
};

class Inference {
public:
    Inference(const Model& model, const InputSizes& sizes, const Profile* profile, const Progress& progress)
        : model_(model),
          progress_(progress),
          file_(model, sizes, profile),
          lastUses_(model),
          found_(model.graphs.size()),
          orders_(model.graphs.size()) {
        result_.sizes = sizes;
        result_.arePlain = sizes.empty() && profile == nullptr;
        result_.inferred = InferredTypes(model);
        result_.work.resize(model.graphs.size());
        for (const Graph& graph : model.graphs) {
            budget_ += 8 * costOf(graph);
        }
    }

    /// Only shapes that are for showing come with work, and with what the file overrules.
    Shapes run(bool isForShowing) && {
        isForShowing_ = isForShowing;
        for (std::size_t index = 0; index < model_.graphs.size(); ++index) {
            if (model_.graphs[index].kind == GraphKind::Entry) {
                runGraph({idAt<GraphId>(index)}, {});
            }
        }
        for (std::size_t index = 0; index < model_.graphs.size(); ++index) {
            // What some calls of a graph gave need not hold for those that were skipped.
            if (wasCutShort_ && model_.graphs[index].kind != GraphKind::Entry) {
                found_[index].reset();
            }
        }
        for (std::size_t index = 0; index < model_.graphs.size(); ++index) {
            if (!found_[index]) {
                runGraph({idAt<GraphId>(index), nullptr, nullptr, {}, deepestCall}, {});
            }
            publishTypes(model_.graphs[index], *found_[index]);
        }
        return std::move(result_);
    }

private:
    void publishType(const Value& value, const Fact& fact) {
        if (value.tensor) {
            return;
        }
        // Most values have no stored type, and are like one shortly before them.
        const bool goesByFact = !value.type->isKnown() && fact.shape && !fact.isSequence;
        if (const ValueType* recent = goesByFact ? recentTypes_.find(fact) : nullptr) {
            result_.inferred.setAgain(value, recent);
            return;
        }
        ValueType type = file_.shownType(value, fact);
        const bool mayBeOverruled = isForShowing_ && value.type->shape;
        if (std::optional<Shape> other = mayBeOverruled ? file_.overruledShape(type, fact) : std::nullopt) {
            result_.overruled.emplace(&value, std::move(*other));
        }
        if (type != *value.type) {
            const ValueType* kept = result_.inferred.set(value, std::move(type));
            if (goesByFact) {
                recentTypes_.add(fact, kept);
            }
        }
    }

    void publishTypes(const Graph& graph, const FactTable& facts) {
        for (std::size_t index = 0; index < graph.values.size(); ++index) {
            if (const auto value = idAt<ValueId>(index); !facts.isDropped(value)) {
                publishType(graph[value], facts[value]);
            }
        }
    }

    /// A large graph thus needs memory only for the values that are alive at one time.
    void retireValuesOf(Frame& frame, NodeId id, std::span<const NodeId> lastUses) {
        const Graph& graph = model_[frame.graph];
        const auto retire = [&](ValueId value) {
            if (value != noValue && lastUses[indexOf(value)] == id && !frame.facts.isDropped(value)) {
                publishType(graph[value], frame.facts[value]);
                frame.facts.drop(value);
            }
        };
        graph[id].forEachInput(retire);
        std::ranges::for_each(graph[id].outputs, retire);
    }

    static std::size_t costOf(const Graph& graph) {
        std::size_t cost = 1 + graph.values.size();
        std::ranges::for_each(graph.nodes, [&](const Node& node) { cost += 1 + node.inputs.size(); });
        return cost;
    }

    Fact capturedFact(const Frame& frame, const Place& place) const {
        for (const Frame* outer = frame.caller; outer != nullptr; outer = outer->caller) {
            if (outer->graph == place.graph) {
                return outer->facts[place.value];
            }
        }
        const std::optional<FactTable>& known = found_[indexOf(place.graph)];
        return known ? (*known)[place.value] : file_.factOf(model_[place.graph][place.value]);
    }

    GraphRun runGraph(Frame frame, Facts inputs) {
        const Graph& graph = model_[frame.graph];
        frame.facts = {graph.values.size(), [this, &graph](ValueId value) { return file_.factOf(graph[value]); }};
        for (std::size_t index = 0; frame.graph != mainGraph && index < graph.values.size(); ++index) {
            if (const std::optional<Place>& outer = graph.values[index].details->outer) {
                frame.facts[idAt<ValueId>(index)] = capturedFact(frame, *outer);
            }
        }
        for (std::size_t i = 0; i < graph.inputs.size(); ++i) {
            Fact& fact = frame.facts[graph.inputs[i]];
            if (i < inputs.size()) {
                fact = std::move(inputs[i]);
            }
            file_.complete(fact, Place::of(frame.graph, graph.inputs[i]), true);
            file_.identifyUnknownSizes(fact);
        }
        std::vector<NodeId>& order = orders_[indexOf(frame.graph)];
        if (order.empty()) {
            order = topologicalOrder(graph);
        }
        const std::vector<NodeId> lastUses = lastUses_.of(frame.graph, order);
        GraphRun run{.work = {}};
        std::vector<Work> work(isForShowing_ ? graph.nodes.size() : 0);
        for (const NodeId node : order) {
            progress_.throwIfCancelled();
            const NodeResults found = runNode(frame, node);
            if (isForShowing_) {
                work[indexOf(node)] = workOf(graph, graph[node], found, frame.facts);
                run.work += work[indexOf(node)];
            }
            if (!lastUses.empty()) {
                retireValuesOf(frame, node, lastUses);
            }
        }
        for (const ValueId output : graph.outputs) {
            run.outputs.push_back(frame.facts[output]);
        }
        keepWhatAlwaysHolds(frame.graph, std::move(frame.facts), std::move(work));
        return run;
    }

    void keepWhatAlwaysHolds(GraphId graph, FactTable facts, std::vector<Work> work) {
        std::optional<FactTable>& knownFacts = found_[indexOf(graph)];
        std::vector<Work>& knownWork = result_.work[indexOf(graph)];
        if (!knownFacts) {
            knownFacts = std::move(facts);
            knownWork = std::move(work);
            return;
        }
        for (std::size_t index = 0; index < model_[graph].values.size(); ++index) {
            const auto value = idAt<ValueId>(index);
            (*knownFacts)[value] = commonTo((*knownFacts)[value], facts[value]);
        }
        std::ranges::transform(knownWork, work, knownWork.begin(), commonWork);
    }

    GraphRun callGraph(const Frame& caller, GraphId graph, Facts inputs, const Attributes* arguments) {
        if (caller.depth >= deepestCall || budget_ == 0) {
            wasCutShort_ = true;
            return {};
        }
        const std::size_t cost = costOf(model_[graph]);
        if (cost > budget_) {
            budget_ = 0;
            wasCutShort_ = true;
            return {};
        }
        budget_ -= cost;
        return runGraph({graph, &caller, arguments, {}, caller.depth + 1}, std::move(inputs));
    }

    NodeResults resultsOf(const Frame& frame, NodeId id, std::vector<const Fact*> inputs) {
        const Node& node = model_[frame.graph][id];
        const std::optional<Attributes> resolved =
            frame.arguments != nullptr ? resolvedAttributes(node, *frame.arguments) : std::nullopt;
        const Attributes& attributes = resolved ? *resolved : node.attributes;
        if (node.details->calls && (node.op->info == nullptr || node.op->info->rule.empty())) {
            Attributes arguments = attributes;
            std::ranges::copy(model_[*node.details->calls].attributes, std::back_inserter(arguments));
            Facts given;
            std::ranges::transform(inputs, std::back_inserter(given),
                                   [](const Fact* input) { return input != nullptr ? *input : Fact(); });
            GraphRun run = callGraph(frame, *node.details->calls, std::move(given), &arguments);
            return {.outputs = std::move(run.outputs), .innerWork = run.work};
        }
        if (node.op->info == nullptr || node.op->info->rule.empty()) {
            return {};
        }
        const Binding& binding = bindings_.try_emplace(node.op->info, node.op->info->rule).first->second;
        if (node.details->hasUnreadParameters && !binding.rule().ignoresParameters) {
            return {};
        }
        const Call::RunGraph runInner = [&](GraphId graph, Facts given) {
            return callGraph(frame, graph, std::move(given), frame.arguments);
        };
        Call call(node, Arguments(binding, attributes, std::move(inputs)), runInner);
        if (const std::string why = call.apply(); !why.empty()) {
            warn(frame, id, "shape-mismatch", why);
        }
        return {std::move(call.outputs), true, std::move(call.macs), std::move(call.macsPerElement), call.innerWork};
    }

    /// The results go into the frame's facts.
    NodeResults runNode(Frame& frame, NodeId id) {
        const Graph& graph = model_[frame.graph];
        const Node& node = graph[id];
        std::vector<const Fact*> inputs;
        inputs.reserve(node.inputs.size());
        for (const ValueId input : node.inputs) {
            inputs.push_back(input == noValue ? nullptr : &frame.facts[input]);
        }
        bool isResized = false;
        node.forEachInput([&](ValueId input) { isResized = isResized || frame.facts[input].isResized; });
        NodeResults found = resultsOf(frame, id, std::move(inputs));
        Facts& results = found.outputs;
        results.resize(node.outputs.size());
        for (std::size_t i = 0; i < node.outputs.size(); ++i) {
            if (node.outputs[i] == noValue) {
                continue;
            }
            const Value& value = graph[node.outputs[i]];
            Fact& fact = frame.facts[node.outputs[i]];
            if (value.tensor || (node.inputs.empty() && node.details->implicitInputs.empty() && !results[i].shape)) {
                fact.order = results[i].order;
                // A runtime can widen a stored tensor as it loads it.
                const bool isWidened = value.tensor && !results[i].dtype.name().empty();
                fact.dtype = isWidened || fact.dtype.name().empty() ? results[i].dtype : fact.dtype;
                fact.items = results[i].items;
                fact.isSequence = fact.isSequence || results[i].isSequence;
                continue;
            }
            fact = std::move(results[i]);
            fact.isResized = isResized;
            completeResult(frame, id, i, found.hasRule);
        }
        return found;
    }

    /// Whether an unknown size of the node's results starts here, and is the same whenever the node runs.
    static bool opensSizes(const Frame& frame, const Node& node) {
        bool areInputsKnown = frame.depth == 0;
        node.forEachInput([&](ValueId input) {
            const Fact& fact = frame.facts[input];
            const bool isKnown = fact.shape && std::ranges::all_of(*fact.shape, &Extent::isNamed);
            areInputsKnown = areInputsKnown && (isKnown || fact.isSequence);
        });
        return areInputsKnown;
    }

    void completeResult(Frame& frame, NodeId id, std::size_t position, bool hasRule) {
        const Graph& graph = model_[frame.graph];
        const ValueId output = graph[id].outputs[position];
        Fact& fact = frame.facts[output];
        const bool hasGaps = fact.shape && !std::ranges::all_of(*fact.shape, &Extent::isKnown);
        const bool getsNames = hasRule && hasGaps && opensSizes(frame, graph[id]);
        if (!file_.complete(fact, Place::of(frame.graph, output), !getsNames)) {
            warn(frame, id, "shape-conflict",
                 fmt::format("it gives {} the shape {}, but the file says {}", shortened(valueTitle(graph, output), 60),
                             shapeText(*fact.type().shape), shapeText(*graph[output].type->shape)));
        }
        if (getsNames) {
            const Place origin = Place::of(frame.graph, id);
            for (std::string& name : file_.nameUnknownSizes(fact, openSizeStem(graph[id], origin, position))) {
                if (result_.openSizes.size() < mostOpenSizes) {
                    result_.openSizes.push_back({std::move(name), origin});
                }
            }
        }
        file_.identifyUnknownSizes(fact);
    }

    /// A branch that is not taken may well be impossible for these sizes, so only outermost graphs are judged.
    void warn(const Frame& frame, NodeId node, const char* code, const std::string& why) {
        if (frame.depth == 0 && result_.warnings.size() < mostWarnings) {
            const Graph& graph = model_[frame.graph];
            result_.warnings.push_back({code,
                                        fmt::format("{} {}: {}", shortened(graph[node].shownType(), 40),
                                                    shortened(nodeTitle(graph, node), 60), shortened(why, 300)),
                                        Place::of(frame.graph, node)});
        }
    }

    const Model& model_;
    const Progress& progress_;
    Extent::Memos memos_;
    FileFacts file_;
    LastUses lastUses_;
    RecentTypes recentTypes_;
    /// By graph: what held in all of its runs.
    std::vector<std::optional<FactTable>> found_;
    std::vector<std::vector<NodeId>> orders_;
    std::unordered_map<const OperatorInfo*, Binding> bindings_;
    /// Functions that call each other can stand for exponentially many nodes.
    std::size_t budget_ = 500'000;
    bool wasCutShort_ = false;
    bool isForShowing_ = true;
    Shapes result_;
};

}  // namespace
}  // namespace shapes

const ShapesPtr& Shapes::none() {
    static const ShapesPtr empty = std::make_shared<const Shapes>();
    return empty;
}

ShapesPtr inferShapes(const Model& model, const InputSizes& sizes, const Profile* profile, const Progress& progress) {
    return std::make_shared<const Shapes>(shapes::Inference(model, sizes, profile, progress).run(true));
}

ShapesPtr inferPlainShapes(const Model& model, const std::stop_token& stop) {
    return std::make_shared<const Shapes>(shapes::Inference(model, {}, nullptr, {stop, {}}).run(false));
}

}  // namespace netloupe
