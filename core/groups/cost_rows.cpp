#include "core/groups/cost_rows.h"

#include <algorithm>
#include <map>

#include "core/groups/module_tree.h"
#include "core/tensor/value_text.h"

namespace netloupe {
namespace {

Cost costOfModule(const Graph& graph, const Module& module) {
    Cost cost;
    std::ranges::for_each(module.tensors,
                          [&](const Module::Entry& entry) { cost += costOf(*graph[entry.value].tensor); });
    return cost;
}

/// They stand in for nodes, and the element type for the operator.
std::vector<CostRow> tensorRows(const Graph& graph) {
    std::vector<CostRow> rows;
    for (std::size_t index = 0; index < graph.values.size(); ++index) {
        if (const TensorPtr& tensor = graph.values[index].tensor) {
            const auto value = idAt<ValueId>(index);
            rows.push_back({.name = valueTitle(graph, value),
                            .type = tensor->encoding.empty() ? std::string(tensor->dtype.name()) : tensor->encoding,
                            .cost = costOf(*tensor),
                            .value = value});
        }
    }
    return rows;
}

std::vector<CostRow> nodeRows(const Graph& graph, const std::vector<Cost>& costs) {
    std::vector<CostRow> rows;
    for (std::size_t index = 0; index < costs.size(); ++index) {
        const NodeId id = idAt<NodeId>(index);
        const Node& node = graph[id];
        const Cost& cost = costs[index];
        if (!node.inputs.empty() || cost.parameters + cost.activationBytes + cost.withoutActivations + cost.timed > 0) {
            const bool byResult = node.name.empty() && !node.outputs.empty() && node.outputs[0] != noValue;
            rows.push_back(
                {byResult ? valueTitle(graph, node.outputs[0]) : nodeTitle(graph, id), node.shownType(), cost, id});
        }
    }
    return rows;
}

std::vector<CostRow> summedByType(const std::vector<CostRow>& single) {
    std::vector<CostRow> rows;
    std::map<std::string_view, std::size_t> rowOfType;
    for (const CostRow& row : single) {
        if (const auto [entry, isNew] = rowOfType.emplace(row.type, rows.size()); isNew) {
            rows.push_back({.name = row.type, .cost = row.cost, .node = row.node, .value = row.value});
        } else {
            rows[entry->second].cost += row.cost;
        }
    }
    return rows;
}

std::vector<CostRow> groupRows(const Graph& graph, const GroupTree& tree, const std::vector<Cost>& costs) {
    std::vector<CostRow> rows(tree.groups.size());
    for (std::size_t node = 0; node < costs.size(); ++node) {
        CostRow& row = rows[indexOf(tree.groupOfNode[node])];
        row.cost += costs[node];
        row.node = std::min(row.node, idAt<NodeId>(node));
    }
    for (const Module& module : tree.modules) {
        rows[indexOf(module.group)].cost += costOfModule(graph, module);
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
        return groupRows(model[graph], buildGroupTree(model, graph), listed);
    }
    std::vector<CostRow> rows =
        holdsOnlyWeights(model[graph]) ? tensorRows(model[graph]) : nodeRows(model[graph], listed);
    return level == CostLevel::Type ? summedByType(rows) : rows;
}

}  // namespace netloupe
