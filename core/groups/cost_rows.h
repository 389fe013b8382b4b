#pragma once

#include "core/analysis/costs.h"
#include "core/groups/group_tree.h"
#include "core/layers/detail.h"

namespace netloupe {

enum class CostLevel : std::uint8_t { Node, Group, Type, Layer };
inline constexpr auto costLevelNames = std::to_array<std::string_view>({"node", "group", "type", "layer"});

/// A line of the table of costs.
struct CostRow {
    std::string name;
    /// Of a node; of a layer, its parts; of a tensor, its element type.
    std::string type;
    Cost cost;
    /// The member itself, or the first of its type or group.
    Place place;
    GroupId group = rootGroup;
};

/// Nodes that only hold a constant are left out, unless it counts for them. Groups include what is within them, and are
/// those of `detail`. A layer includes the helpers that it is the first to use.
std::vector<CostRow> costRows(const Model& model, GraphId graph, const Costs& costs, CostLevel level,
                              Detail detail = Detail::Operators, const Progress& progress = {});

}  // namespace netloupe
