#include "core/groups/group_tree.h"

#include <algorithm>
#include <unordered_map>

namespace netloupe {

bool GroupTree::contains(GroupId outer, GroupId inner) const {
    while (inner > outer) {
        inner = (*this)[inner].parent;
    }
    return inner == outer;
}

GroupId GroupTree::commonAncestor(GroupId first, GroupId second) const {
    while (first != second) {
        GroupId& later = first > second ? first : second;
        later = (*this)[later].parent;
    }
    return first;
}

std::vector<bool> GroupTree::membersWithin(GroupId group) const {
    const std::vector<GroupId>& groupOfMember = modules.empty() ? groupOfNode : groupOfValue;
    std::vector<bool> within(groupOfMember.size());
    std::transform(groupOfMember.begin(), groupOfMember.end(), within.begin(),
                   [&](GroupId inner) { return contains(group, inner); });
    return within;
}

GroupId GroupTree::groupOf(const Place& place) const {
    if (place.node != noNode) {
        return groupOfNode[indexOf(place.node)];
    }
    return place.value != noValue && !modules.empty() ? groupOfValue[indexOf(place.value)] : rootGroup;
}

std::string GroupTree::pathOf(GroupId group) const {
    std::string path = (*this)[group].name;
    for (GroupId outer = (*this)[group].parent; outer != rootGroup; outer = (*this)[outer].parent) {
        path.insert(0, (*this)[outer].repeats > 0 ? "" : (*this)[outer].name + '/');
    }
    return path;
}

OpenGroups overviewOf(const GroupTree& tree) {
    constexpr std::size_t mostBoxes = 52;
    OpenGroups open = openToDepth(tree, 0);
    std::size_t boxes = tree[rootGroup].boxCount;
    for (std::vector<GroupId> closed = tree[rootGroup].children; !closed.empty();) {
        const auto largest = std::ranges::max_element(closed, {}, [&](GroupId id) { return tree[id].memberCount; });
        const GroupId id = *largest;
        const Group& group = tree[id];
        closed.erase(largest);
        const Group& whole = tree[rootGroup];
        const bool isLarge = 8 * group.memberCount >= whole.memberCount;
        const bool isWorthIt = tree.modules.empty() ? isLarge && !group.children.empty()
                                                    : isLarge || group.parameters > whole.parameters / 4;
        if (group.repeats == 0 && isWorthIt && boxes + group.boxCount <= mostBoxes) {
            open[indexOf(id)] = true;
            boxes += group.boxCount;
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
    std::unordered_map<std::string, bool> states;
    for (std::size_t index = 1; index < wasOpen.size(); ++index) {
        states.emplace(before.pathOf(idAt<GroupId>(index)), wasOpen[index]);
    }
    for (std::size_t index = 1; index < fresh.size(); ++index) {
        if (const auto found = states.find(after.pathOf(idAt<GroupId>(index))); found != states.end()) {
            fresh[index] = found->second;
        }
    }
    return fresh;
}

}  // namespace netloupe
