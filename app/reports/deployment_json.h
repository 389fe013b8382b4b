#pragma once

#include "app/reports/json_text.h"
#include "app/reports/model_report.h"

namespace netloupe {

/// Adds to the top level of `info --json`, which has its totals.
void addDeploymentToJson(Json& json, const ModelReport& report);

/// Null unless the report has a recording of that value.
Json recordedToJson(const ModelReport& report, const Place& place);

/// What was matched and what was not, and where the first NaN and the first infinity are.
Json recordingToJson(const Recording& recording);

}  // namespace netloupe
