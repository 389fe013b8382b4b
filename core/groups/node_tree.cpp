#include "core/groups/node_tree.h"

#include <map>

#include "core/groups/arranging.h"
#include "core/groups/content_names.h"
#include "core/groups/scopes.h"
#include "core/model/parallel.h"
#include "core/model/tensor_set.h"

namespace netloupe {
namespace {

using groups::FlowFacts;
using groups::Item;

/// By node: those of the tensors that it is the first to use.
std::vector<std::uint64_t> parametersOfNodes(const Model& model, const Graph& graph) {
    TensorSet counted;
    std::vector<bool> isVisited(graph.values.size());
    std::vector<std::uint64_t> parameters(graph.nodes.size());
    for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
        graph.nodes[index].forEachInput([&](ValueId input) {
            const TensorPtr& tensor = model.definitionOf(graph[input]).tensor;
            if (tensor && !isVisited[indexOf(input)] && isFirstHolder(tensor, counted)) {
                parameters[index] += tensor->elementCount();
            }
            isVisited[indexOf(input)] = true;
        });
    }
    return parameters;
}

class NodeTreeBuilder {
public:
    NodeTreeBuilder(const FlowFacts& facts, const Progress& progress)
        : facts_(facts), names_(facts, progress), tree_(facts.graph) {}

    GroupTree build(const std::vector<Item>& items) && {
        tree_.isOverLayers = facts_.layers != nullptr;
        auto parameters = startBesideIf(isWorthAThread(facts_.graph.nodes.size()),
                                        [this] { return parametersOfNodes(facts_.model, facts_.graph); });
        addGroups(rootGroup, items);
        addTotals(parameters.get());
        return std::move(tree_);
    }

private:
    void addGroups(GroupId parent, const std::vector<Item>& items) {
        tree_.groups[indexOf(parent)].boxCount = items.size();
        for (const Item& item : items) {
            if (item.isGroup()) {
                addGroup(parent, item);
            } else {
                tree_.groupOfMember[indexOf(item.node)] = parent;
                ++tree_.groups[indexOf(parent)].unitCount;
            }
        }
    }

    void addGroup(GroupId parent, const Item& item) {
        const GroupId id = tree_.add(parent, item.name.empty() ? names_.nameOf(item) : item.name, item.repeats);
        Group& group = tree_.groups[indexOf(id)];
        group.moduleClass = item.repeats > 0 ? item.parts[0].moduleClass : item.moduleClass;
        if (item.name.empty()) {
            // Many groups hold the same, and each needs a path of its own.
            const int count = ++paths_[{tree_.pathOf(id), item.repeats}];
            group.name += count > 1 ? " (" + std::to_string(count) + ')' : "";
        } else if (tree_.isOverLayers) {
            group.content = names_.nameOf(item);
        }
        addGroups(id, item.parts);
        tree_.groups[indexOf(parent)].unitCount += tree_[id].unitCount;
    }

    void addTotals(std::span<const std::uint64_t> parameters) {
        for (std::size_t index = 0; index < parameters.size(); ++index) {
            tree_.groupOfMember[index] = tree_.groupOfMember[indexOf(facts_.unitOf(idAt<NodeId>(index)))];
            tree_.count(index, parameters[index], categoryOf(idAt<NodeId>(index)));
        }
        tree_.passTotalsOutwards();
        for (Group& group : tree_.groups) {
            const bool holdsMost = 2 * group.unitCount > facts_.order.size();
            const bool isLarge = tree_.isOverLayers ? 8 * group.unitCount >= facts_.order.size() : tree_.isLarge(group);
            group.isProminent = isLarge && (holdsMost || !group.children.empty());
        }
    }

    Category categoryOf(NodeId node) const {
        const Layers* layers = facts_.layers;
        return layers != nullptr ? netloupe::categoryOf(facts_.graph, (*layers)[layers->layerOf(node)])
                                 : facts_.graph[node].op->category;
    }

    const FlowFacts& facts_;
    groups::ContentNames names_;
    GroupTree tree_;
    std::map<std::pair<std::string, std::size_t>, int> paths_;
};

}  // namespace

GroupTree buildNodeTree(const Model& model, GraphId graph, const Layers* layers, const Progress& progress) {
    progress.throwIfCancelled();
    const FlowFacts facts(model, graph, layers, progress.stop);
    std::future<groups::Structure> structure =
        startBesideIf(isWorthAThread(facts.order.size()), [&] { return groups::Structure(facts); });
    std::vector<Item> items = groups::nestByScope(facts, progress);
    groups::arrangeItems(items, facts, structure.get(), progress);
    return NodeTreeBuilder(facts, progress).build(items);
}

}  // namespace netloupe
