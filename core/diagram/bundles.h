#pragma once

#include "core/diagram/diagram.h"

namespace netloupe {

/// Joins the many inputs, or outputs, whose names differ only from their first number on, as those of a cache do.
void bundlePills(Diagram& diagram, const Graph& graph);

}  // namespace netloupe
