#include "formats/pytorch/exported_subclasses.h"

#include <unordered_set>

namespace netloupe::pytorch {

bool hasPartsOf(const StoredWeights& stored, const std::string& path) {
    const auto next = stored.lower_bound(path + '.');
    return next != stored.end() && next->first.starts_with(path + '.');
}

void addInnerTensors(Graph& graph, const std::vector<std::string>& wrappers, StoredWeights& stored) {
    std::unordered_set<std::string> paths(wrappers.begin(), wrappers.end());
    for (const Node& node : graph.nodes) {
        const auto* part = findAttributeAs<std::string>(node.attributes, "attr");
        if (node.op->displayType != "access_subclass_inner_tensor" || part == nullptr || node.input(0) == noValue ||
            node.soleOutput() == noValue || !paths.contains(graph[node.input(0)].name)) {
            continue;
        }
        const std::string path = graph[node.input(0)].name + '.' + *part;
        Value& result = graph[node.soleOutput()];
        if (const auto found = stored.find(path); found != stored.end()) {
            result = found->second;
            result.name = path;
        } else if (hasPartsOf(stored, path)) {
            result.name = *paths.insert(path).first;
        }
    }
    for (const Value& value : graph.values) {
        if (value.tensor) {
            stored.erase(value.name);
        }
    }
    for (const std::string& wrapper : wrappers) {
        while (hasPartsOf(stored, wrapper)) {
            auto part = stored.extract(stored.lower_bound(wrapper + '.'));
            part.mapped().name = part.key();
            graph.add(std::move(part.mapped()));
        }
    }
}

}  // namespace netloupe::pytorch
