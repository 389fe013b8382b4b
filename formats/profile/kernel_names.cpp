#include "formats/profile/kernel_names.h"

#include <fmt/format.h>

namespace netloupe {

KernelNames::KernelNames(const Model& model) : model_(model) {
    for (std::size_t graphIndex = 0; graphIndex < model.graphs.size(); ++graphIndex) {
        const Graph& graph = model.graphs[graphIndex];
        std::size_t position = 0;
        for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
            const Node& node = graph.nodes[index];
            const Place place = Place::of(idAt<GraphId>(graphIndex), idAt<NodeId>(index));
            // Constants become weights before the rest is numbered.
            if (node.op->type != "Constant") {
                byName_.emplace(node.name.empty() ? fmt::format("{}_{}", node.op->type, position) : node.name, place);
                ++position;
            }
            for (const ValueId output : node.outputs) {
                if (output != noValue) {
                    byResult_.emplace(graph[output].name, place);
                }
            }
        }
    }
}

std::optional<Place> KernelNames::find(std::string name, const std::string& type) const {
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
Place KernelNames::leaderOf(Place last, const std::string& type) const {
    const Graph& graph = model_[last.graph];
    NodeId node = last.node;
    for (int steps = 0; steps < 4 && graph[node].op->type != type; ++steps) {
        const ValueId input = graph[node].input(0);
        if (input == noValue || graph[input].producer == noNode) {
            break;
        }
        node = graph[input].producer;
    }
    return graph[node].op->type == type ? Place::of(last.graph, node) : last;
}

}  // namespace netloupe
