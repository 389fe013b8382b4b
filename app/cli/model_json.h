#pragma once

#include "app/export/json_text.h"
#include "core/model/model.h"

namespace netloupe::cli {

/// All that `info --json` prints; docs/command-line.md describes it.
Json modelToJson(const Model& model);

}  // namespace netloupe::cli
