#pragma once

#include "core/analysis/tracing.h"
#include "core/diagram/scene.h"

namespace netloupe {

/// The boxes and edges of a scene that stand out, while the rest fades.
struct Highlight {
    std::vector<bool> boxes;
    std::vector<bool> edges;
};

Highlight highlightOf(const Scene& scene, const Trace& trace);

}  // namespace netloupe
