#include "core/groups/cost_rows.h"

#include <algorithm>
#include <map>

#include "core/layers/layer_facts.h"

namespace netloupe {
namespace {

std::vector<CostRow> memberRows(const Graph& graph, GraphId id, const std::vector<Cost>& costs) {
    const Members members(graph);
    std::vector<CostRow> rows;
    for (std::size_t member = 0; member < members.size(); ++member) {
        const Cost& cost = costs[member];
        const bool costsAnything = cost.parameters + cost.activationBytes + cost.withoutActivations + cost.timed > 0;
        if (costsAnything || !members.isPlaceholder(graph, member)) {
            rows.push_back(
                {members.titleOf(graph, member), members.typeOf(graph, member), cost, members.placeAt(id, member)});
        }
    }
    return rows;
}

std::vector<CostRow> summedByType(const std::vector<CostRow>& single) {
    std::vector<CostRow> rows;
    std::map<std::string_view, std::size_t> rowOfType;
    for (const CostRow& row : single) {
        if (const auto [entry, isNew] = rowOfType.emplace(row.type, rows.size()); isNew) {
            rows.push_back({.name = row.type, .cost = row.cost, .place = row.place});
        } else {
            rows[entry->second].cost += row.cost;
        }
    }
    return rows;
}

std::vector<CostRow> groupRows(const GroupTree& tree, GraphId graph, const std::vector<Cost>& costs) {
    std::vector<CostRow> rows(tree.groups.size());
    for (std::size_t member = costs.size(); member-- > 0;) {
        for (GroupId group = tree.groupOfMember[member]; group != rootGroup; group = tree[group].parent) {
            rows[indexOf(group)].cost += costs[member];
            rows[indexOf(group)].place = tree.members.placeAt(graph, member);
        }
    }
    for (std::size_t group = 1; group < rows.size(); ++group) {
        rows[group].group = idAt<GroupId>(group);
        rows[group].name = tree.pathOf(rows[group].group);
    }
    rows.erase(rows.begin());
    return rows;
}

std::vector<CostRow> layerRows(const Graph& graph, GraphId id, const Layers& layers, const std::vector<Cost>& costs) {
    std::vector<CostRow> rows;
    std::ranges::transform(layers.all, std::back_inserter(rows), [&](const Layer& layer) {
        return CostRow{layerName(graph, layer), partsText(layer), {}, Place::of(id, layer.main())};
    });
    for (std::size_t node = 0; node < costs.size(); ++node) {
        rows[indexOf(layers.layerOfNode[node])].cost += costs[node];
    }
    return rows;
}

}  // namespace

std::vector<CostRow> costRows(const Model& model, GraphId graph, const Costs& costs, CostLevel level, Detail detail,
                              const Progress& progress) {
    const std::vector<Cost>& listed = costs[indexOf(graph)];
    if (level == CostLevel::Layer && !model[graph].nodes.empty()) {
        return layerRows(model[graph], graph, findLayers(model, graph, progress), listed);
    }
    if (level == CostLevel::Group) {
        return groupRows(buildGroupTree(model, graph, detail, progress), graph, listed);
    }
    std::vector<CostRow> rows = memberRows(model[graph], graph, listed);
    return level == CostLevel::Type ? summedByType(rows) : rows;
}

}  // namespace netloupe
