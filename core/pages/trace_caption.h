#pragma once

#include <string>

#include "core/analysis/tracing.h"

namespace netloupe {

/// Such as "Upstream of y: 3 nodes, from c, x".
std::string describeTrace(const Model& model, const Place& start, Flow flow, const Trace& found);

}  // namespace netloupe
