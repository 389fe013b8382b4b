#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/file_facts.h"
#include "core/analysis/shapes/shapes.h"
#include "core/model/ordering.h"
#include "core/model/titles.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace shapes {
namespace {

constexpr int deepestCall = 32;
constexpr std::size_t mostWarnings = 50;

/// One run of a graph. Functions and loop bodies have several.
struct Frame {
    GraphId graph;
    const Frame* caller = nullptr;
    /// What a function's attribute references stand for.
    const Attributes* arguments = nullptr;
    Facts facts;
    int depth = 0;
};

/// What a rule, or a called function, finds for a node.
struct NodeResults {
    Facts outputs;
    std::optional<Extent> macs;
    /// It waits for the stored shape of the result, which can say more than the rule.
    std::optional<Extent> macsPerElement;
};

class Inference {
public:
    Inference(const Model& model, const InputSizes& sizes, const Progress& progress)
        : model_(model),
          progress_(progress),
          file_(model, sizes),
          found_(model.graphs.size()),
          orders_(model.graphs.size()) {
        result_.sizes = sizes;
        for (const Graph& graph : model.graphs) {
            budget_ += 8 * costOf(graph);
        }
    }

    Shapes run() && {
        for (std::size_t index = 0; index < model_.graphs.size(); ++index) {
            if (model_.graphs[index].kind == GraphKind::Entry) {
                runGraph({idAt<GraphId>(index)}, {});
            }
        }
        for (std::size_t index = 0; index < model_.graphs.size(); ++index) {
            // What some calls of a graph gave need not hold for those that were skipped.
            if (wasCutShort_ && model_.graphs[index].kind != GraphKind::Entry) {
                found_[index].reset();
                std::ranges::for_each(model_.graphs[index].nodes, [&](const Node& node) { result_.macs.erase(&node); });
            }
        }
        for (std::size_t index = 0; index < model_.graphs.size(); ++index) {
            if (!found_[index]) {
                runGraph({idAt<GraphId>(index), nullptr, nullptr, {}, deepestCall}, {});
            }
            const std::vector<Value>& values = model_.graphs[index].values;
            for (std::size_t value = 0; value < values.size(); ++value) {
                if (ValueType type = file_.shownType(values[value], (*found_[index])[value]);
                    type != *values[value].type) {
                    result_.inferred.emplace(&values[value], std::move(type));
                }
            }
        }
        return std::move(result_);
    }

private:
    static std::size_t costOf(const Graph& graph) {
        std::size_t cost = 1 + graph.values.size();
        std::ranges::for_each(graph.nodes, [&](const Node& node) { cost += 1 + node.inputs.size(); });
        return cost;
    }

    Fact capturedFact(const Frame& frame, const Place& place) const {
        for (const Frame* outer = frame.caller; outer != nullptr; outer = outer->caller) {
            if (outer->graph == place.graph) {
                return outer->facts[indexOf(place.value)];
            }
        }
        const std::optional<Facts>& known = found_[indexOf(place.graph)];
        return known ? (*known)[indexOf(place.value)] : file_.factOf(model_[place.graph][place.value]);
    }

    Facts runGraph(Frame frame, Facts inputs) {
        const Graph& graph = model_[frame.graph];
        frame.facts.reserve(graph.values.size());
        for (const Value& value : graph.values) {
            frame.facts.push_back(value.details->outer ? capturedFact(frame, *value.details->outer)
                                                       : file_.factOf(value));
        }
        for (std::size_t i = 0; i < graph.inputs.size(); ++i) {
            Fact& fact = frame.facts[indexOf(graph.inputs[i])];
            if (i < inputs.size()) {
                fact = std::move(inputs[i]);
            }
            file_.complete(fact, graph[graph.inputs[i]]);
        }
        std::vector<NodeId>& order = orders_[indexOf(frame.graph)];
        if (order.empty()) {
            order = topologicalOrder(graph);
        }
        for (const NodeId node : order) {
            progress_.throwIfCancelled();
            runNode(frame, node);
        }
        Facts outputs;
        for (const ValueId output : graph.outputs) {
            outputs.push_back(frame.facts[indexOf(output)]);
        }
        if (std::optional<Facts>& known = found_[indexOf(frame.graph)]; known) {
            std::ranges::transform(*known, frame.facts, known->begin(), commonTo);
        } else {
            known = std::move(frame.facts);
        }
        return outputs;
    }

    Facts callGraph(const Frame& caller, GraphId graph, Facts inputs, const Attributes* arguments) {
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

    /// Nothing unless the node refers to attributes of its function.
    static std::optional<Attributes> resolvedAttributes(const Node& node, const Frame& frame) {
        const auto refers = [](const Attribute& given) { return given.value.as<AttributeReference>() != nullptr; };
        if (frame.arguments == nullptr || std::ranges::none_of(node.attributes, refers)) {
            return std::nullopt;
        }
        Attributes resolved;
        for (const Attribute& attribute : node.attributes) {
            const AttributeValue* value =
                refers(attribute) ? findAttribute(*frame.arguments, attribute.value.as<AttributeReference>()->name)
                                  : &attribute.value;
            if (value != nullptr && value->as<std::monostate>() == nullptr) {
                resolved.push_back({attribute.name, *value});
            }
        }
        return resolved;
    }

    NodeResults resultsOf(const Frame& frame, NodeId id, std::vector<const Fact*> inputs) {
        const Node& node = model_[frame.graph][id];
        const std::optional<Attributes> resolved = resolvedAttributes(node, frame);
        const Attributes& attributes = resolved ? *resolved : node.attributes;
        if (node.details->calls && node.op->info == nullptr) {
            Attributes arguments = attributes;
            std::ranges::copy(model_[*node.details->calls].attributes, std::back_inserter(arguments));
            Facts given;
            std::ranges::transform(inputs, std::back_inserter(given),
                                   [](const Fact* input) { return input != nullptr ? *input : Fact(); });
            return {callGraph(frame, *node.details->calls, std::move(given), &arguments)};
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
        return {std::move(call.outputs), std::move(call.macs), std::move(call.macsPerElement)};
    }

    void runNode(Frame& frame, NodeId id) {
        const Graph& graph = model_[frame.graph];
        const Node& node = graph[id];
        std::vector<const Fact*> inputs;
        for (const ValueId input : node.inputs) {
            inputs.push_back(input == noValue ? nullptr : &frame.facts[indexOf(input)]);
        }
        bool isResized = false;
        node.forEachInput([&](ValueId input) { isResized = isResized || frame.facts[indexOf(input)].isResized; });
        NodeResults found = resultsOf(frame, id, std::move(inputs));
        Facts& results = found.outputs;
        results.resize(node.outputs.size());
        for (std::size_t i = 0; i < node.outputs.size(); ++i) {
            if (node.outputs[i] == noValue) {
                continue;
            }
            const Value& value = graph[node.outputs[i]];
            Fact& fact = frame.facts[indexOf(node.outputs[i])];
            if (value.tensor || (node.inputs.empty() && node.details->implicitInputs.empty() && !results[i].shape)) {
                fact.order = results[i].order;
                fact.dtype = fact.dtype.name().empty() ? results[i].dtype : fact.dtype;
                fact.items = results[i].items;
                fact.isSequence = fact.isSequence || results[i].isSequence;
                continue;
            }
            fact = std::move(results[i]);
            fact.isResized = isResized;
            if (!file_.complete(fact, value)) {
                warn(frame, id, "shape-conflict",
                     fmt::format("it gives {} the shape {}, but the file says {}",
                                 shortened(valueTitle(graph, node.outputs[i]), 60), shapeText(*fact.type().shape),
                                 shapeText(*value.type->shape)));
            }
        }
        recordMacs(frame, node, found);
    }

    void recordMacs(const Frame& frame, const Node& node, const NodeResults& found) {
        std::optional<Extent> total = found.macs;
        if (found.macsPerElement) {
            const ValueId result = node.firstOutput();
            const std::optional<Extents> shape = result != noValue ? frame.facts[indexOf(result)].shape : std::nullopt;
            total = shape ? *found.macsPerElement * productOf(*shape) : Extent();
        }
        if (total) {
            const std::optional<std::uint64_t> macs =
                total->number() >= 0 ? std::optional<std::uint64_t>(*total->number()) : std::nullopt;
            std::optional<std::uint64_t>& recorded = result_.macs.emplace(&node, macs).first->second;
            recorded = recorded == macs ? macs : std::nullopt;
        }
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
    FileFacts file_;
    /// By graph: what held in all of its runs.
    std::vector<std::optional<Facts>> found_;
    std::vector<std::vector<NodeId>> orders_;
    std::unordered_map<const OperatorInfo*, Binding> bindings_;
    /// Functions that call each other can stand for exponentially many nodes.
    std::size_t budget_ = 500'000;
    bool wasCutShort_ = false;
    Shapes result_;
};

}  // namespace
}  // namespace shapes

const ShapesPtr& Shapes::none() {
    static const ShapesPtr empty = std::make_shared<const Shapes>();
    return empty;
}

ShapesPtr inferShapes(const Model& model, const InputSizes& sizes, const Progress& progress) {
    return std::make_shared<const Shapes>(shapes::Inference(model, sizes, progress).run());
}

}  // namespace netloupe
