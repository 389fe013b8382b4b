#pragma once

#include "core/analysis/shapes/fact.h"
#include "core/analysis/shapes/fact_table.h"
#include "core/analysis/shapes/work.h"
#include "core/model/graph.h"

namespace netloupe::shapes {

/// What a rule, or a called function, finds for a node.
struct NodeResults {
    Facts outputs;
    bool hasRule = false;
    std::optional<Extent> macs;
    /// It waits for the stored shape of the result, which can say more than the rule.
    std::optional<Extent> macsPerElement;
    /// That of the graphs that the node runs, which takes the place of its own.
    std::optional<Work> innerWork;
};

/// `facts` include the node's results.
Work workOf(const Graph& graph, const Node& node, const NodeResults& found, const FactTable& facts);

}  // namespace netloupe::shapes
