#pragma once

#include "app/reports/json_text.h"
#include "core/analysis/findings.h"

namespace netloupe {

/// Gives a graph's JSON its `layers` and `helper_nodes`.
void addLayersToJson(Json& json, const Findings& findings, GraphId graph);

/// The reconstructed layers, as if they were the main graph's: without nodes, and with its values as their weights.
void addArchitectureToJson(Json& json, const Findings& findings);

}  // namespace netloupe
