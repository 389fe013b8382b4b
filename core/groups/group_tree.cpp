#include "core/groups/group_tree.h"

#include <algorithm>
#include <array>

#include "core/groups/module_tree.h"
#include "core/groups/node_tree.h"
#include "core/layers/layers.h"

namespace netloupe {
namespace {

void addTo(Group& group, std::size_t members, std::uint64_t parameters, Category category) {
    using enum Category;
    static constexpr std::array mostTellingFirst{Attention,    Layer, Normalization, Pool,    Control,  Activation,
                                                 Quantization, Math,  Data,          Shaping, Constant, Other};
    const auto rankOf = [](Category some) { return std::ranges::find(mostTellingFirst, some); };
    group.memberCount += members;
    group.parameters += parameters;
    group.category = std::ranges::min(group.category, category, {}, rankOf);
}

}  // namespace

GroupId GroupTree::add(GroupId parent, std::string name, std::size_t repeats) {
    const auto id = idAt<GroupId>(groups.size());
    groups[indexOf(parent)].children.push_back(id);
    groups.push_back(
        {.name = std::move(name), .parent = parent, .repeats = repeats, .depth = (*this)[parent].depth + 1});
    return id;
}

void GroupTree::count(std::size_t member, std::uint64_t parameters, Category category) {
    addTo(groups[indexOf(groupOfMember[member])], 1, parameters, category);
}

void GroupTree::passTotalsOutwards() {
    for (std::size_t index = groups.size() - 1; index > 0; --index) {
        const Group& inner = groups[index];
        addTo(groups[indexOf(inner.parent)], inner.memberCount, inner.parameters, inner.category);
    }
}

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
    std::vector<bool> within(groupOfMember.size());
    std::transform(groupOfMember.begin(), groupOfMember.end(), within.begin(),
                   [&](GroupId inner) { return contains(group, inner); });
    return within;
}

GroupId GroupTree::groupOf(const Place& place) const {
    const std::optional<std::size_t> member = members.positionOf(place);
    return member ? groupOfMember[*member] : rootGroup;
}

std::string GroupTree::pathOf(GroupId group) const {
    std::string path = (*this)[group].name;
    for (GroupId outer = (*this)[group].parent; outer != rootGroup; outer = (*this)[outer].parent) {
        path.insert(0, (*this)[outer].repeats > 0 ? "" : (*this)[outer].name + '/');
    }
    return path;
}

GroupTree buildGroupTree(const Model& model, GraphId graph, const Progress& progress, const Layers* layers) {
    if (Members(model[graph]).areConnected()) {
        return buildNodeTree(model, graph, layers, progress);
    }
    return buildModuleTree(model[graph], progress);
}

GroupTree buildGroupTree(const Model& model, GraphId graph, Detail detail, const Progress& progress) {
    if (!showsLayers(model[graph], detail)) {
        return buildGroupTree(model, graph, progress);
    }
    const Layers layers = findLayers(model, graph, progress);
    return buildGroupTree(model, graph, progress, &layers);
}

}  // namespace netloupe
