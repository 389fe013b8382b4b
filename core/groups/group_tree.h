#pragma once

#include "core/model/errors.h"
#include "core/model/model.h"

namespace netloupe {

enum class GroupId : std::uint32_t {};
inline constexpr GroupId rootGroup{0};

struct Group {
    std::string name;
    GroupId parent = rootGroup;
    /// In the order of the flow.
    std::vector<GroupId> children;
    /// For a stack, how many of its children are the same block; otherwise 0.
    std::size_t repeats = 0;
    /// 1 for a child of the root.
    int depth = 0;
    /// These include all that is within it. Its members are nodes, or tensors in a tree of modules.
    std::size_t memberCount = 0;
    std::uint64_t parameters = 0;
    /// The boxes that it shows when it is open and its children are not.
    std::size_t boxCount = 0;
    /// Its most telling kind of operator.
    Category category = Category::Other;

    /// "layers.0 to 31, ×32" for a stack.
    std::string title() const { return repeats > 0 ? name + ", ×" + std::to_string(repeats) : name; }
};

/// Tensors whose names differ only in their last part. It is drawn as one card.
struct Module {
    struct Entry {
        std::string label;
        ValueId value = noValue;
    };

    std::string name;
    GroupId group = rootGroup;
    std::vector<Entry> tensors;
    /// Its place in the order of reading.
    std::size_t groupsBefore = 0;
};

/// The nodes of one graph, nested by scope, by repeated structure, and where both fail by position. No path leaves a
/// group and comes back, so closing any of them makes no cycle.
struct GroupTree {
    /// The root is the first, and a group comes before its children.
    std::vector<Group> groups;
    /// The innermost one.
    std::vector<GroupId> groupOfNode;
    /// These two are for a graph of weights alone, which has modules in place of nodes.
    std::vector<Module> modules;
    std::vector<GroupId> groupOfValue;

    const Group& operator[](GroupId id) const { return groups[indexOf(id)]; }
    bool contains(GroupId outer, GroupId inner) const;
    GroupId commonAncestor(GroupId first, GroupId second) const;
    /// By node, or by value in a tree of modules.
    std::vector<bool> membersWithin(GroupId group) const;
    std::string_view memberNoun() const { return modules.empty() ? "nodes" : "tensors"; }
    /// The root for a place that is in no group.
    GroupId groupOf(const Place& place) const;
    /// The names from the root down, joined by '/'. Stacks are left out, except at the end.
    std::string pathOf(GroupId group) const;
};

GroupTree buildGroupTree(const Model& model, GraphId graph, const Watch& watch = {});

/// By group. A group within a closed one keeps its state.
using OpenGroups = std::vector<bool>;

/// Opens what holds most of the model, as long as about 60 boxes suffice. Stacks stay closed.
OpenGroups overviewOf(const GroupTree& tree);
OpenGroups openToDepth(const GroupTree& tree, int depth);
/// Opens the group and all that enclose it.
void openWithAncestors(const GroupTree& tree, GroupId group, OpenGroups& open);

/// `fresh`, but with the state that each group of the same path had in an earlier version of the model.
OpenGroups carriedOver(const GroupTree& before, const OpenGroups& wasOpen, const GroupTree& after, OpenGroups fresh);

}  // namespace netloupe
