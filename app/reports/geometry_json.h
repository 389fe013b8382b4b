#pragma once

#include <ostream>

#include "core/diagram/scene.h"

namespace netloupe {

/// Where the boxes and edges are; docs/command-line.md describes it.
void writeGeometryJson(std::ostream& out, const Scene& scene);

}  // namespace netloupe
