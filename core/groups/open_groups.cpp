#include "core/groups/open_groups.h"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace netloupe {

OpenGroups openAsOverview(const GroupTree& tree, GroupId top) {
    const std::size_t mostBoxes = tree.isOverLayers ? 44 : 52;
    // One closed box between the inputs and the outputs would say nothing.
    constexpr std::size_t tooFewBoxes = 3;
    OpenGroups open = openToDepth(tree, 0);
    std::size_t boxes = tree[top].boxCount;
    for (std::vector<GroupId> closed = tree[top].children; !closed.empty();) {
        const auto largest = std::ranges::max_element(closed, {}, [&](GroupId id) { return tree[id].memberCount; });
        const GroupId id = *largest;
        const Group& group = tree[id];
        closed.erase(largest);
        const bool holdsMost = 2 * group.memberCount > tree[top].memberCount;
        const bool isProminent = top == rootGroup
                                     ? group.isProminent
                                     : 8 * group.memberCount >= tree[top].memberCount && !group.children.empty();
        const bool showsBlock = group.repeats > 0 && tree.isOverLayers && group.children.size() == 2;
        const std::size_t added = group.boxCount + (showsBlock ? tree[group.children[0]].boxCount : 0);
        const bool fits = isProminent && (group.repeats == 0 || showsBlock) && boxes + added <= mostBoxes;
        if (!fits && !(holdsMost && boxes <= tooFewBoxes &&
                       (group.repeats == 0 || showsBlock || (boxes == 1 && tree.members.areConnected())))) {
            continue;
        }
        open[indexOf(id)] = true;
        boxes += added - 1;
        if (showsBlock) {
            open[indexOf(group.children[0])] = true;
        } else if (group.repeats == 0) {
            closed.insert(closed.end(), group.children.begin(), group.children.end());
        }
    }
    return open;
}

OpenGroups openToDepth(const GroupTree& tree, int depth) {
    OpenGroups open(tree.groups.size());
    std::transform(tree.groups.begin(), tree.groups.end(), open.begin(),
                   [&](const Group& group) { return group.depth <= depth; });
    return open;
}

void openWithAncestors(const GroupTree& tree, GroupId group, OpenGroups& open) {
    for (; group != rootGroup; group = tree[group].parent) {
        open[indexOf(group)] = true;
    }
}

OpenGroups carriedOver(const GroupTree& before, const OpenGroups& wasOpen, const GroupTree& after, OpenGroups fresh) {
    // A nameless stack has the path of its first block.
    const auto keyOf = [](const GroupTree& tree, std::size_t group) {
        return tree.pathOf(idAt<GroupId>(group)) + (tree.groups[group].repeats > 0 ? "/" : "");
    };
    std::unordered_map<std::string, bool> states;
    for (std::size_t index = 1; index < wasOpen.size(); ++index) {
        states.emplace(keyOf(before, index), wasOpen[index]);
    }
    for (std::size_t index = 1; index < fresh.size(); ++index) {
        if (const auto found = states.find(keyOf(after, index)); found != states.end()) {
            fresh[index] = found->second;
        }
    }
    return fresh;
}

void toggleGroup(const GroupTree& tree, GroupId group, OpenGroups& open) {
    open[indexOf(group)].flip();
    for (GroupId inner = group; open[indexOf(group)] && tree[inner].repeats > 0 && !tree[inner].children.empty();) {
        inner = tree[inner].children[0];
        open[indexOf(inner)] = true;
    }
}

void openWhereMixed(const GroupTree& tree, const Graph& graph, const std::vector<bool>& marked, OpenGroups& open) {
    std::vector<std::array<bool, 2>> holds(tree.groups.size());
    for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
        if (!graph.nodes[node].inputs.empty()) {
            holds[indexOf(tree.groupOfMember[node])][marked[node] ? 1 : 0] = true;
        }
    }
    for (std::size_t group = tree.groups.size(); group-- > 1;) {
        std::array<bool, 2>& outer = holds[indexOf(tree.groups[group].parent)];
        outer = {outer[0] || holds[group][0], outer[1] || holds[group][1]};
        open[group] = open[group] || (holds[group][0] && holds[group][1]);
    }
}

}  // namespace netloupe
