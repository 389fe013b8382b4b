#pragma once

#include "app/export/json_text.h"
#include "core/analysis/findings.h"

namespace netloupe::cli {

/// All that `info --json` prints; docs/command-line.md describes it.
Json modelToJson(const Findings& findings);

/// Only the figures that are not 0.
Json costToJson(const Cost& cost);

}  // namespace netloupe::cli
