#pragma once

#include "app/reports/json_text.h"
#include "core/analysis/findings.h"

namespace netloupe {

/// Gives a graph's JSON its `layers` and `helper_nodes`.
void addLayersToJson(Json& json, const Findings& findings, GraphId graph);

}  // namespace netloupe
