#include "formats/profile/kernel_names.h"

#include <fmt/format.h>

#include "core/model/meaning.h"

namespace netloupe {

KernelNames::KernelNames(const Graph& graph) : graph_(graph) {
    std::size_t position = 0;
    for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
        const Node& node = graph.nodes[index];
        // Constants become weights before the rest is numbered.
        if (!hasTrait(node, Trait::Constant)) {
            byName_.emplace(node.name.empty() ? fmt::format("{}_{}", node.op->type, position) : node.name,
                            idAt<NodeId>(index));
            ++position;
        }
        for (const ValueId output : node.outputs) {
            if (output != noValue) {
                byResult_.emplace(graph[output].name, idAt<NodeId>(index));
            }
        }
    }
}

std::optional<NodeId> KernelNames::findUnchanged(const std::string& name, const std::string& type) const {
    const auto found = byName_.find(name);
    return found != byName_.end() && graph_[found->second].op->type == type ? std::optional(found->second)
                                                                            : std::nullopt;
}

std::optional<NodeId> KernelNames::find(std::string name, const std::string& type) const {
    if (const auto found = byName_.find(name); found != byName_.end()) {
        return found->second;
    }
    constexpr std::string_view fusedPrefix = "fused ";
    if (name.starts_with(fusedPrefix)) {
        name.erase(0, fusedPrefix.size());
    }
    name.resize(std::min(name.rfind("_token_"), name.size()));
    if (const auto found = byResult_.find(name.substr(0, name.rfind("_nchwc"))); found != byResult_.end()) {
        return leaderOf(found->second, type);
    }
    if (name.ends_with('/')) {
        name.pop_back();
    }
    for (const std::string& stem : {name, name.substr(0, name.rfind('/'))}) {
        if (const auto found = byName_.find(stem); found != byName_.end()) {
            return found->second;
        }
    }
    return std::nullopt;
}

/// A convolution that has swallowed its normalisation and activation is named after their result.
NodeId KernelNames::leaderOf(NodeId last, const std::string& type) const {
    NodeId node = last;
    for (int steps = 0; steps < 4 && graph_[node].op->type != type; ++steps) {
        const ValueId input = graph_[node].input(0);
        if (input == noValue || graph_[input].producer == noNode) {
            break;
        }
        node = graph_[input].producer;
    }
    return graph_[node].op->type == type ? node : last;
}

}  // namespace netloupe
