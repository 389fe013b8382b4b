#include "core/deployment/live_memory.h"

#include <algorithm>
#include <map>

#include "core/analysis/node_classes.h"
#include "core/analysis/used_graphs.h"
#include "core/model/ordering.h"
#include "core/tensor/stored_data.h"

namespace netloupe {
namespace {

std::optional<std::uint64_t> bytesOfValue(const ValueType& type) {
    // Below this, the sum over all values of a graph cannot overflow.
    constexpr std::uint64_t mostElements = std::uint64_t{1} << 38U;
    if (!type.shape || bitsOf(type.dtype.element) == 0) {
        return std::nullopt;
    }
    const std::optional<std::uint64_t> count = elementCountOf(sizesIn(*type.shape));
    if (!count || *count > mostElements) {
        return std::nullopt;
    }
    return packedSize(type.dtype.element, *count);
}

class MemorySimulation {
public:
    MemorySimulation(const Findings& findings, const Progress& progress) : findings_(findings), progress_(progress) {}

    /// The inputs and outputs of an inner graph are its node's, and count there.
    LiveMemory run(GraphId id, int depth) {
        const Graph& graph = (*findings_.model)[id];
        LiveMemory memory{.graph = id, .steps = topologicalOrder(graph)};
        const std::vector<NodeClass> classes = classifyNodes(*findings_.model, graph, memory.steps);
        std::erase_if(memory.steps, [&](NodeId node) {
            return classes[indexOf(node)] == NodeClass::Stored || classes[indexOf(node)] == NodeClass::Constant;
        });
        if (!memory.steps.empty()) {
            findLifetimes(memory, depth > 0);
            sumLifetimes(memory);
            addInnerGraphs(memory, depth);
        }
        return memory;
    }

private:
    struct Peak {
        std::uint64_t bytes = 0;
        std::uint64_t uncounted = 0;
    };

    void findLifetimes(LiveMemory& memory, bool isInner) const {
        const Graph& graph = (*findings_.model)[memory.graph];
        const std::vector<bool> isInput = graph.marksFor(graph.inputs);
        const std::vector<bool> isOutput = graph.marksFor(graph.outputs);
        std::vector<std::optional<std::size_t>> stepOfNode(graph.nodes.size());
        for (std::size_t step = 0; step < memory.steps.size(); ++step) {
            stepOfNode[indexOf(memory.steps[step])] = step;
        }
        for (std::size_t index = 0; index < graph.values.size(); ++index) {
            const Value& value = graph.values[index];
            const ValueType& type = findings_.shapes->typeOf(value);
            const bool isComputed = value.producer != noNode && stepOfNode[indexOf(value.producer)];
            const bool isLeftOut = !isOutput[index] && value.consumers.empty() && !type.shape && isComputed &&
                                   graph[value.producer].firstOutput() != idAt<ValueId>(index);
            const bool takesMemory = isComputed || isInput[index] || value.details->isState;
            if (!takesMemory || value.tensor || isLeftOut || (isInner && (isInput[index] || isOutput[index]))) {
                continue;
            }
            const std::optional<std::uint64_t> bytes = bytesOfValue(type);
            if (!bytes) {
                ++memory.uncounted;
                continue;
            }
            const std::size_t first = isComputed && !isInput[index] ? *stepOfNode[indexOf(value.producer)] : 0;
            std::size_t last = isOutput[index] || value.details->isState ? memory.steps.size() - 1 : first;
            for (const NodeId user : value.consumers) {
                last = std::max(last, stepOfNode[indexOf(user)].value_or(0));
            }
            memory.lifetimes.push_back({idAt<ValueId>(index), *bytes, first, last});
        }
    }

    static void sumLifetimes(LiveMemory& memory) {
        std::vector<std::uint64_t> gained(memory.steps.size());
        std::vector<std::uint64_t> freed(memory.steps.size());
        for (const LiveMemory::Lifetime& lifetime : memory.lifetimes) {
            gained[lifetime.first] += lifetime.bytes;
            freed[lifetime.last] += lifetime.bytes;
        }
        std::uint64_t alive = 0;
        for (std::size_t step = 0; step < memory.steps.size(); ++step) {
            memory.bytes.push_back(alive + gained[step]);
            alive = memory.bytes.back() - freed[step];
        }
    }

    void addInnerGraphs(LiveMemory& memory, int depth) {
        for (std::size_t step = 0; step < memory.steps.size(); ++step) {
            progress_.throwIfCancelled();
            std::uint64_t largest = 0;
            for (const GraphId inner : innerGraphsOf((*findings_.model)[memory.graph][memory.steps[step]])) {
                const Peak peak = peakOf(inner, depth + 1);
                largest = std::max(largest, peak.bytes);
                memory.uncounted += std::min(peak.uncounted, UINT64_MAX - memory.uncounted);
            }
            memory.bytes[step] += std::min(largest, UINT64_MAX - memory.bytes[step]);
        }
    }

    Peak peakOf(GraphId graph, int depth) {
        const auto [entry, isNew] = peaks_.try_emplace(graph, Peak{.uncounted = 1});
        if (isNew && depth <= deepestInnerGraph) {
            const LiveMemory memory = run(graph, depth);
            entry->second = {memory.peak(), memory.uncounted};
        }
        return entry->second;
    }

    const Findings& findings_;
    const Progress& progress_;
    std::map<GraphId, Peak> peaks_;
};

}  // namespace

std::size_t LiveMemory::peakStep() const {
    return std::ranges::max_element(bytes) - bytes.begin();
}

std::vector<LiveMemory::Lifetime> LiveMemory::aliveAt(std::size_t step) const {
    std::vector<Lifetime> alive;
    std::ranges::copy_if(lifetimes, std::back_inserter(alive),
                         [&](const Lifetime& lifetime) { return lifetime.first <= step && step <= lifetime.last; });
    std::ranges::stable_sort(alive, std::greater(), &Lifetime::bytes);
    return alive;
}

LiveMemory liveMemoryOf(const Findings& findings, GraphId graph, const Progress& progress) {
    return MemorySimulation(findings, progress).run(graph, 0);
}

}  // namespace netloupe
