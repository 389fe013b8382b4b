#pragma once

#include "core/analysis/search.h"

namespace netloupe {

struct DescribedLayers;

/// The layers of the graph as search lists them, each at its main node. One that says no more than its node is left
/// out.
std::vector<SearchAlias> layerAliases(const Model& model, GraphId graph, const Progress& progress = {});

/// The same for all layers, with their precisions, which take longer.
std::vector<SearchAlias> layerAliases(const DescribedLayers& described);

/// As lookUpNode, but a name that no node has may be that of a layer, which gives its main node.
Place lookUpNodeOrLayer(const Model& model, std::optional<GraphId> graph, std::string_view choice);

}  // namespace netloupe
