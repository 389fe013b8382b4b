#include "core/groups/node_tree.h"

#include <unordered_set>

#include "core/groups/arranging.h"
#include "core/groups/scopes.h"

namespace netloupe {
namespace {

using groups::FlowFacts;
using groups::Item;

void addGroups(GroupTree& tree, GroupId parent, const std::vector<Item>& items) {
    tree.groups[indexOf(parent)].boxCount = items.size();
    for (const Item& item : items) {
        if (item.isGroup()) {
            addGroups(tree, tree.add(parent, item.name, item.repeats), item.parts);
        } else {
            tree.groupOfMember[indexOf(item.node)] = parent;
        }
    }
}

void addTotals(GroupTree& tree, const FlowFacts& facts) {
    std::unordered_set<const Tensor*> counted;
    for (std::size_t index = 0; index < facts.graph.nodes.size(); ++index) {
        const Node& node = facts.graph.nodes[index];
        if (facts.positions[index] == SIZE_MAX) {
            tree.groupOfMember[index] = tree.groupOfMember[indexOf(facts.graph[node.outputs[0]].consumers[0])];
        }
        std::uint64_t parameters = 0;
        node.forEachInput([&](ValueId input) {
            const TensorPtr& tensor = facts.model.definitionOf(facts.graph[input]).tensor;
            parameters += tensor && counted.insert(tensor.get()).second ? tensor->elementCount() : 0;
        });
        tree.count(index, parameters, node.op->category);
    }
    for (Group& group : tree.groups) {
        group.isProminent = tree.isLarge(group) && !group.children.empty();
    }
}

}  // namespace

GroupTree buildNodeTree(const Model& model, GraphId graph, const Progress& progress) {
    progress.throwIfCancelled();
    const FlowFacts facts(model, graph);
    std::vector<Item> items = groups::nestByScope(facts, progress);
    groups::arrangeItems(items, facts, progress);
    GroupTree tree(facts.graph);
    addGroups(tree, rootGroup, items);
    addTotals(tree, facts);
    return tree;
}

}  // namespace netloupe
