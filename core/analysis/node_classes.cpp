#include "core/analysis/node_classes.h"

#include <algorithm>

namespace netloupe {

std::vector<NodeClass> classifyNodes(const Model& model, const Graph& graph, std::span<const NodeId> order) {
    std::vector<NodeClass> classes(graph.nodes.size(), NodeClass::Live);
    for (const NodeId id : order) {
        const Node& node = graph[id];
        bool hasInputs = false;
        bool usesData = false;
        bool usesSizes = false;
        node.forEachInput([&](ValueId input) {
            const Value& value = graph[input];
            const NodeClass source = model.definitionOf(value).tensor ? NodeClass::Stored
                                     : value.producer == noNode       ? NodeClass::Live
                                                                      : classes[indexOf(value.producer)];
            hasInputs = true;
            usesData = usesData || source == NodeClass::Live;
            usesSizes = usesSizes || source == NodeClass::ShapeArithmetic;
        });
        const auto isStored = [&](ValueId output) { return output != noValue && graph[output].tensor; };
        const bool measures =
            node.type == "Shape" || node.type == "Size" || node.type == "Rank" || node.type == "GetVarShape";
        const bool isRandom = node.type.starts_with("Random") || node.type.ends_with("RNG");
        if (!hasInputs) {
            classes[indexOf(id)] = !node.outputs.empty() && std::ranges::all_of(node.outputs, isStored)
                                       ? NodeClass::Stored
                                       : NodeClass::Live;
        } else if ((!usesData || measures) && !isRandom && node.category != Category::Control) {
            classes[indexOf(id)] = usesData || usesSizes ? NodeClass::ShapeArithmetic : NodeClass::Constant;
        }
    }
    return classes;
}

}  // namespace netloupe
