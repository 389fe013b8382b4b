#include "formats/profile/runtime_trace.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/text/encodings.h"
#include "formats/profile/inlined_calls.h"
#include "formats/profile/kernel_names.h"
#include "formats/profile/kernels.h"

namespace netloupe {

namespace {

/// A kernel's node, and then the calls that lead to it. Empty if it is unknown.
using NodePath = std::vector<Place>;

class KernelMatcher {
public:
    KernelMatcher(const Model& model, const KernelTrace& trace, const Progress& progress)
        : model_(model), trace_(trace), progress_(progress), graphsOf_(trace.kernels.size()) {}

    Profile run() && {
        profile_.runs = trace_.runs;
        graphsOf_[0] = {mainGraph};
        for (std::size_t outer = 0; outer < trace_.kernels.size(); ++outer) {
            progress_.throwIfCancelled();
            const std::vector<std::size_t>& inner = trace_.kernels[outer].inner;
            const std::vector<NodePath> paths = pathsAmong(graphsOf_[outer], inner);
            for (std::size_t i = 0; i < inner.size(); ++i) {
                record(inner[i], paths[i], outer == 0);
            }
        }
        return std::move(profile_);
    }

private:
    struct Names {
        KernelNames own;
        InlinedCalls inlined;
    };

    const Names& namesIn(GraphId graph) {
        if (!names_.contains(graph)) {
            names_.emplace(graph, Names{KernelNames(model_[graph]), InlinedCalls(model_, graph)});
        }
        return names_.at(graph);
    }

    std::vector<NodePath> pathsIn(GraphId graph, const std::vector<std::size_t>& kernels) {
        const Names& names = namesIn(graph);
        std::vector<NodePath> paths(kernels.size());
        std::vector<const Kernel*> others;
        for (std::size_t i = 0; i < kernels.size(); ++i) {
            const Kernel& kernel = trace_.kernels[kernels[i]];
            if (const std::optional<NodeId> node = names.own.find(kernel.name, kernel.type)) {
                paths[i] = {Place::of(graph, *node)};
            } else {
                others.push_back(&kernel);
            }
        }
        std::vector<NodePath> inlined = names.inlined.find(others);
        auto next = inlined.begin();
        for (NodePath& path : paths) {
            if (path.empty()) {
                path = std::move(*next++);
            }
        }
        return paths;
    }

    /// Nameless nodes of two branches look alike. Such a kernel is placed only if the others show which branch ran.
    std::vector<NodePath> pathsAmong(const std::vector<GraphId>& graphs, const std::vector<std::size_t>& kernels) {
        std::vector<std::map<GraphId, NodePath>> candidates(kernels.size());
        for (const GraphId graph : kernels.empty() ? std::vector<GraphId>() : graphs) {
            std::vector<NodePath> paths = pathsIn(graph, kernels);
            for (std::size_t i = 0; i < kernels.size(); ++i) {
                if (!paths[i].empty()) {
                    candidates[i].emplace(graph, std::move(paths[i]));
                }
            }
        }
        std::set<GraphId> surelyRun;
        for (const auto& byGraph : candidates) {
            if (byGraph.size() == 1) {
                surelyRun.insert(byGraph.begin()->first);
            }
        }
        std::vector<NodePath> paths;
        for (auto& byGraph : candidates) {
            std::erase_if(byGraph, [&](const auto& entry) { return !surelyRun.contains(entry.first); });
            paths.push_back(byGraph.size() == 1 ? std::move(byGraph.begin()->second) : NodePath());
        }
        return paths;
    }

    void record(std::size_t index, const NodePath& path, bool isOutermost) {
        const Kernel& kernel = trace_.kernels[index];
        const double mean = kernel.totalMicroseconds / static_cast<double>(trace_.runs);
        std::ranges::for_each(path, [&](const Place& node) { profile_.add(node, mean); });
        if (isOutermost) {
            const bool isInTotal = !path.empty() && path.back().graph == mainGraph;
            (isInTotal ? profile_.matchedMicroseconds : profile_.unmatchedMicroseconds) += mean;
        }
        if (path.empty()) {
            return;
        }
        const Place& place = path.front();
        graphsOf_[index] = graphsIn(model_[place.graph][place.node].attributes);
        if (path.size() == 1 && namesIn(place.graph).own.findUnchanged(kernel.name, kernel.type) == place.node) {
            recordShapes(place, kernel);
        } else if (path.size() > 1 && path.back().graph == mainGraph) {
            recordShapesOfCall(path, kernel);
        }
    }

    /// The value of the outermost caller that a function's value stands for; noValue if it stays within a function.
    ValueId valueOfCaller(const NodePath& path, ValueId value) const {
        for (std::size_t step = 1; step < path.size() && value != noValue; ++step) {
            const Graph& function = model_[path[step - 1].graph];
            const Node& call = model_[path[step].graph][path[step].node];
            const std::size_t output = std::ranges::find(function.outputs, value) - function.outputs.begin();
            const std::size_t input = std::ranges::find(function.inputs, value) - function.inputs.begin();
            if (output < std::min(function.outputs.size(), call.outputs.size())) {
                value = call.outputs[output];
            } else {
                value = input < function.inputs.size() ? call.input(input) : noValue;
            }
        }
        return value;
    }

    /// The values within a function differ from call to call, so only those of the call are kept.
    void recordShapesOfCall(const NodePath& path, const Kernel& kernel) {
        const Node& node = model_[path[0].graph][path[0].node];
        const auto recordFirst = [&](ValueId inner, const std::vector<Shape>& shapes) {
            const ValueId value = valueOfCaller(path, inner);
            if (value != noValue && !shapes.empty() && !model_[mainGraph][value].tensor) {
                profile_.addShape(Place::of(mainGraph, value), shapes[0]);
            }
        };
        recordFirst(node.input(0), kernel.inputShapes);
        recordFirst(node.firstOutput(), kernel.outputShapes);
    }

    void recordShapes(const Place& place, const Kernel& kernel) {
        const Graph& graph = model_[place.graph];
        const auto present = [](std::span<const ValueId> listed) {
            std::vector<ValueId> values(listed.begin(), listed.end());
            std::erase(values, noValue);
            return values;
        };
        if (const std::vector<ValueId> outputs = present(graph[place.node].outputs);
            outputs.size() == kernel.outputShapes.size()) {
            for (std::size_t i = 0; i < outputs.size(); ++i) {
                profile_.addShape(Place::of(place.graph, outputs[i]), kernel.outputShapes[i]);
            }
        }
        // Only weights get packed and left out, so the inputs before the first weight are in their places.
        const std::vector<ValueId> inputs = present(graph[place.node].inputs);
        const bool isWhole = inputs.size() == kernel.inputShapes.size();
        for (std::size_t i = 0; i < std::min(inputs.size(), kernel.inputShapes.size()); ++i) {
            const Value& definition = model_.definitionOf(graph[inputs[i]]);
            const bool isGraphInput = definition.producer == noNode && !definition.tensor;
            if (isGraphInput && definition.type->composite.empty()) {
                profile_.addShape(graph[inputs[i]].details->outer.value_or(Place::of(place.graph, inputs[i])),
                                  kernel.inputShapes[i]);
            } else if (!isWhole) {
                break;
            }
        }
    }

    const Model& model_;
    const KernelTrace& trace_;
    const Progress& progress_;
    /// By kernel: the graphs in which its inner kernels may lie.
    std::vector<std::vector<GraphId>> graphsOf_;
    std::map<GraphId, Names> names_;
    Profile profile_;
};

}  // namespace

Profile readProfile(const ByteRange& trace, const Model& model, const Progress& progress) {
    if (const std::optional<std::string> refusal = whyUnreadableAsText(trace.head(64))) {
        throw Error(*refusal);
    }
    const KernelTrace kernels = readKernels(trace, progress);
    Profile profile = KernelMatcher(model, kernels, progress).run();
    if (profile.isEmpty()) {
        throw Error("none of the profile's kernels is a node of this model");
    }
    return profile;
}

}  // namespace netloupe
