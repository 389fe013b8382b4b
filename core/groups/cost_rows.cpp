#include "core/groups/cost_rows.h"

#include <algorithm>
#include <map>

#include "core/tensor/value_text.h"

namespace netloupe {
namespace {

std::vector<CostRow> groupRows(const GroupTree& tree, const std::vector<Cost>& costs) {
    std::vector<CostRow> rows(tree.groups.size());
    for (std::size_t node = 0; node < costs.size(); ++node) {
        CostRow& row = rows[indexOf(tree.groupOfNode[node])];
        row.cost += costs[node];
        row.node = std::min(row.node, idAt<NodeId>(node));
    }
    for (std::size_t group = rows.size(); group-- > 1;) {
        CostRow& row = rows[group];
        row.group = idAt<GroupId>(group);
        row.name = tree.pathOf(row.group);
        CostRow& outer = rows[indexOf(tree.groups[group].parent)];
        outer.cost += row.cost;
        outer.node = std::min(outer.node, row.node);
    }
    rows.erase(rows.begin());
    return rows;
}

}  // namespace

std::vector<CostRow> costRows(const Model& model, GraphId graph, const Costs& costs, CostLevel level) {
    const std::vector<Cost>& listed = costs[indexOf(graph)];
    if (level == CostLevel::Group) {
        return groupRows(buildGroupTree(model, graph), listed);
    }
    std::vector<CostRow> rows;
    std::map<std::string_view, std::size_t> rowOfType;
    for (std::size_t index = 0; index < listed.size(); ++index) {
        const NodeId id = idAt<NodeId>(index);
        const Node& node = model[graph][id];
        const Cost& cost = listed[index];
        if (node.inputs.empty() && cost.parameters + cost.activationBytes + cost.withoutActivations + cost.timed == 0) {
            continue;
        }
        if (level == CostLevel::Node) {
            const bool byResult = node.name.empty() && !node.outputs.empty() && node.outputs[0] != noValue;
            rows.push_back({byResult ? valueTitle(model[graph], node.outputs[0]) : nodeTitle(model[graph], id),
                            node.shownType(), cost, id});
        } else if (const auto [entry, isNew] = rowOfType.emplace(node.shownType(), rows.size()); isNew) {
            rows.push_back({node.shownType(), {}, cost, id});
        } else {
            rows[entry->second].cost += cost;
        }
    }
    return rows;
}

}  // namespace netloupe
