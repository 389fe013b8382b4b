#pragma once

#include "core/layers/detail.h"
#include "core/model/members.h"
#include "core/model/model.h"
#include "core/model/progress.h"

namespace netloupe {

struct Layers;

enum class GroupId : std::uint32_t {};
inline constexpr GroupId rootGroup{0};

struct Group {
    std::string name;
    /// What it holds, if its name does not say so, and the class of its module. Either may be empty.
    std::string content;
    std::string moduleClass;
    GroupId parent = rootGroup;
    /// In the order of the flow.
    std::vector<GroupId> children;
    /// For a stack, how many of its children are the same block; otherwise 0.
    std::size_t repeats = 0;
    /// 1 for a child of the root.
    int depth = 0;
    /// These include all that is within it.
    std::size_t memberCount = 0;
    std::uint64_t parameters = 0;
    /// Its layers, in a tree over layers.
    std::size_t unitCount = 0;
    /// The boxes that it shows when it is open and its children are not.
    std::size_t boxCount = 0;
    /// Its most telling kind of operator.
    Category category = Category::Other;
    /// It holds so much of the model that an overview should show what is in it.
    bool isProminent = false;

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
    std::vector<Entry> tensors;
};

/// The members of one graph. Nodes are nested by scope, by repeated structure, and where both fail by position; no path
/// leaves a group and comes back, so closing any of them makes no cycle. Tensors are nested by name.
struct GroupTree {
    Members members;
    /// The root is the first, and a group comes before its children.
    std::vector<Group> groups;
    /// The innermost one.
    std::vector<GroupId> groupOfMember;
    /// Where the members are tensors, their cards in the order of reading.
    std::vector<Module> modules;
    bool isOverLayers = false;

    explicit GroupTree(const Graph& graph) : members(graph), groups(1), groupOfMember(members.size(), rootGroup) {}

    /// These three are for those who build it.
    GroupId add(GroupId parent, std::string name, std::size_t repeats);
    /// Adds a member to the totals of its innermost group.
    void count(std::size_t member, std::uint64_t parameters, Category category);
    /// Once, after all members have been counted.
    void passTotalsOutwards();

    const Group& operator[](GroupId id) const { return groups[indexOf(id)]; }
    /// It has at least an eighth of all members.
    bool isLarge(const Group& group) const { return 8 * group.memberCount >= members.size(); }
    bool contains(GroupId outer, GroupId inner) const;
    GroupId commonAncestor(GroupId first, GroupId second) const;
    /// By member.
    std::vector<bool> membersWithin(GroupId group) const;
    /// The root for a place that is in no group.
    GroupId groupOf(const Place& place) const;
    /// The names from the root down, joined by '/'. Stacks are left out, except at the end.
    std::string pathOf(GroupId group) const;
};

/// With `layers`, no group divides one of those. Throws Cancelled.
GroupTree buildGroupTree(const Model& model, GraphId graph, const Progress& progress = {},
                         const Layers* layers = nullptr);

/// The tree that a scene of that level has.
GroupTree buildGroupTree(const Model& model, GraphId graph, Detail detail, const Progress& progress = {});

}  // namespace netloupe
