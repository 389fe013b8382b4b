#include "core/analysis/node_roles.h"

#include <algorithm>

namespace netloupe {

std::vector<NodeRole> rolesOf(const Model& model, const Graph& graph, std::span<const NodeId> order) {
    std::vector<NodeRole> roles(graph.nodes.size(), NodeRole::Live);
    for (const NodeId id : order) {
        const Node& node = graph[id];
        bool hasInputs = false;
        bool usesData = false;
        bool usesSizes = false;
        node.forEachInput([&](ValueId input) {
            const Value& value = graph[input];
            const NodeRole source = model.definitionOf(value).tensor ? NodeRole::Stored
                                    : value.producer == noNode       ? NodeRole::Live
                                                                     : roles[indexOf(value.producer)];
            hasInputs = true;
            usesData = usesData || source == NodeRole::Live;
            usesSizes = usesSizes || source == NodeRole::ShapeArithmetic;
        });
        const auto isStored = [&](ValueId output) { return output != noValue && graph[output].tensor; };
        const bool measures =
            node.type == "Shape" || node.type == "Size" || node.type == "Rank" || node.type == "GetVarShape";
        const bool isRandom = node.type.starts_with("Random") || node.type.ends_with("RNG");
        if (!hasInputs) {
            roles[indexOf(id)] = !node.outputs.empty() && std::ranges::all_of(node.outputs, isStored) ? NodeRole::Stored
                                                                                                      : NodeRole::Live;
        } else if ((!usesData || measures) && !isRandom && node.category != Category::Control) {
            roles[indexOf(id)] = usesData || usesSizes ? NodeRole::ShapeArithmetic : NodeRole::Constant;
        }
    }
    return roles;
}

}  // namespace netloupe
