#pragma once

#include "core/analysis/costs.h"
#include "core/groups/group_tree.h"

namespace netloupe {

enum class CostLevel : std::uint8_t { Node, Group, Type };
inline constexpr auto costLevelNames = std::to_array<std::string_view>({"node", "group", "type"});

/// A line of the table of costs.
struct CostRow {
    std::string name;
    /// Of a node; of a tensor, its element type.
    std::string type;
    Cost cost;
    /// The member itself, or the first of its type or group.
    Place place;
    GroupId group = rootGroup;
};

/// Nodes that only hold a constant are left out, unless it counts for them. Groups include what is within them.
std::vector<CostRow> costRows(const Model& model, GraphId graph, const Costs& costs, CostLevel level,
                              const Progress& progress = {});

}  // namespace netloupe
