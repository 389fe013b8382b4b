#pragma once

#include "core/diagram/diagram.h"

namespace netloupe {

/// A card for each module of the tree, and no edges, since names do not tell how data flows. `shown` picks values.
Diagram buildModuleDiagram(const Model& model, GraphId graph, const GroupTree& tree, const std::vector<bool>* shown,
                           const Progress& progress);

}  // namespace netloupe
