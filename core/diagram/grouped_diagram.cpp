#include "core/diagram/grouped_diagram.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "core/text/display_text.h"

namespace netloupe {
namespace {

/// Inputs and outputs stay outside all groups, unless there are many, as with a cache for every layer. Then all but
/// the first few go into the group that they serve.
std::vector<GroupId> groupOfEachBox(const Diagram& flat, const GroupTree& tree) {
    constexpr std::size_t manyPills = 10;
    constexpr std::size_t keptOutside = 2;
    std::vector<std::optional<GroupId>> served(flat.boxes.size());
    for (const Edge& edge : flat.edges) {
        for (const auto& [pill, card] : {std::pair(edge.from, edge.to), {edge.to, edge.from}}) {
            if (flat.boxes[pill].kind != BoxKind::Node) {
                const GroupId group = flat.boxes[card].kind == BoxKind::Node
                                          ? tree.groupOfMember[indexOf(flat.boxes[card].node)]
                                          : rootGroup;
                served[pill] = tree.commonAncestor(served[pill].value_or(group), group);
            }
        }
    }
    const bool many = static_cast<std::size_t>(std::ranges::count(flat.boxes, noNode, &Box::node)) > manyPills;
    std::map<BoxKind, std::size_t> seen;
    std::vector<GroupId> groups;
    for (Index index = 0; index < flat.boxes.size(); ++index) {
        const Box& box = flat.boxes[index];
        if (box.isCard() || box.kind == BoxKind::Frame) {
            groups.push_back(tree.groupOf({.node = box.node, .value = box.value}));
        } else if (many && seen[box.kind]++ >= keptOutside) {
            groups.push_back(served[index].value_or(rootGroup));
        } else {
            groups.push_back(rootGroup);
        }
    }
    return groups;
}

void addTotals(Box& box, const GroupTree& tree, const Group& group) {
    if (!tree.isOverLayers) {
        box.rows.push_back({std::string(tree.members.noun()) + 's', groupedDigits(group.memberCount)});
        box.rows.push_back({"parameters", groupedDigits(group.parameters)});
        return;
    }
    if (!group.content.empty()) {
        box.rows.push_back({.text = group.content});
    }
    box.rows.push_back(
        {counted(group.unitCount, "layer"), group.parameters > 0 ? counted(group.parameters, "parameter") : ""});
}

Box boxFor(const GroupTree& tree, GroupId id, bool isOpen) {
    const Group& group = tree[id];
    Box box{.kind = isOpen ? BoxKind::Frame : BoxKind::Group,
            .category = group.category,
            .group = id,
            .title = shortened(group.title(), 48)};
    box.isStack = group.repeats > 0;
    if (tree.isOverLayers && !group.moduleClass.empty() && (group.repeats == 0 || !isOpen)) {
        box.title += " (" + shortened(group.moduleClass, 24) + ')';
    }
    if (!isOpen) {
        addTotals(box, tree, group);
    }
    return box;
}

/// A layer's card need not repeat what the frame around it says.
void dropNameOfFrame(Box& card, std::string_view frame) {
    const std::string start = std::string(frame.substr(frame.rfind('/') + 1)) + '.';
    if (card.layer == noLayer || card.rows.empty()) {
        return;
    }
    std::string& name = card.rows[0].label;
    if (const std::size_t at = ('.' + name).find('.' + start); at != std::string::npos) {
        name.erase(0, at + start.size());
    }
}

void addEdges(Diagram& grouped, const Diagram& flat, DiagramText& text, const std::vector<Index>& standIns) {
    std::map<std::pair<Index, Index>, Index> merged;
    for (const Edge& edge : flat.edges) {
        const Index from = standIns[edge.from];
        const Index to = standIns[edge.to];
        const bool touchesGroup =
            grouped.boxes[from].kind == BoxKind::Group || grouped.boxes[to].kind == BoxKind::Group;
        if (touchesGroup && from == to) {
            continue;
        }
        const Index index = touchesGroup ? merged.try_emplace({from, to}, countOf(grouped.edges)).first->second
                                         : countOf(grouped.edges);
        if (index == grouped.edges.size()) {
            Edge first = edge;
            text.write(first);
            grouped.edges.push_back(
                {.from = from, .to = to, .label = first.label, .isInferred = first.isInferred, .isControl = true});
        }
        grouped.edges[index].isControl = grouped.edges[index].isControl && edge.isControl;
        grouped.edges[index].values.append(edge.values);
    }

    std::map<std::vector<ValueId>, Index> nets;
    for (Edge& edge : grouped.edges) {
        std::vector<ValueId> values(edge.values.begin(), edge.values.end());
        std::ranges::sort(values);
        values.erase(std::unique(values.begin(), values.end()), values.end());
        edge.values = IdList<ValueId>(values);
        const Box& source = grouped.boxes[edge.from];
        edge.net =
            nets.try_emplace(source.bundle.empty() ? values : std::vector{source.value}, countOf(nets)).first->second;
        if (edge.values.size() > 1 &&
            (source.kind == BoxKind::Group || grouped.boxes[edge.to].kind == BoxKind::Group)) {
            edge.label = counted(edge.values.size(), "value");
            edge.isInferred = false;
        }
    }
}

}  // namespace

Diagram groupDiagram(const Diagram& flat, DiagramText& text, const GroupTree& tree, const OpenGroups& open,
                     GroupId top) {
    const std::vector<GroupId> groupOfBox = groupOfEachBox(flat, tree);
    Diagram grouped{.members = flat.members, .layers = flat.layers, .folding = flat.folding};
    // The group's frame, or the box of the outermost closed group around it.
    std::vector<Index> boxOfGroup(tree.groups.size(), noIndex);
    const auto isHidden = [&](GroupId group) {
        return boxOfGroup[indexOf(group)] != noIndex &&
               grouped.boxes[boxOfGroup[indexOf(group)]].kind == BoxKind::Group;
    };
    // A group comes just before its first box: without edges, their order is all that places them. One that folding has
    // emptied never comes.
    const std::function<void(GroupId)> addGroup = [&](GroupId group) {
        if (tree.contains(group, top) || boxOfGroup[indexOf(group)] != noIndex) {
            return;
        }
        const GroupId parent = tree[group].parent;
        addGroup(parent);
        boxOfGroup[indexOf(group)] = boxOfGroup[indexOf(parent)];
        if (!isHidden(parent)) {
            grouped.boxes.push_back(boxFor(tree, group, open[indexOf(group)]));
            grouped.boxes.back().parent = boxOfGroup[indexOf(parent)];
            boxOfGroup[indexOf(group)] = countOf(grouped.boxes) - 1;
        }
    };
    std::vector<Index> standIns;
    for (Index index = 0; index < flat.boxes.size(); ++index) {
        const GroupId group = groupOfBox[index];
        addGroup(group);
        standIns.push_back(isHidden(group) ? boxOfGroup[indexOf(group)] : countOf(grouped.boxes));
        if (!isHidden(group)) {
            const Index layerFrame = flat.boxes[index].parent;
            grouped.boxes.push_back(flat.boxes[index]);
            text.write(grouped.boxes.back());
            grouped.boxes.back().parent = layerFrame != noIndex ? standIns[layerFrame] : boxOfGroup[indexOf(group)];
            if (boxOfGroup[indexOf(group)] != noIndex) {
                dropNameOfFrame(grouped.boxes.back(), tree[group].name);
            }
        }
    }
    std::ranges::transform(flat.boxOfMember, std::back_inserter(grouped.boxOfMember),
                           [&](Index box) { return box == noIndex ? noIndex : standIns[box]; });
    addEdges(grouped, flat, text, standIns);
    return grouped;
}

}  // namespace netloupe
