#pragma once

#include "app/reports/json_text.h"
#include "core/analysis/findings.h"

namespace netloupe {

/// Gives a graph's JSON its `layers` and `helper_nodes`. The findings must outlive the writers.
void addLayersToJson(Json& json, JsonWriters& lists, const Findings& findings, GraphId graph);

/// The reconstructed layers, as if they were the main graph's: without nodes, and with its values as their weights.
void addArchitectureToJson(Json& json, const Findings& findings);

}  // namespace netloupe
