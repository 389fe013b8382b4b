#pragma once

#include "core/diagram/picking.h"

namespace netloupe {

struct Recording;

/// Plain text, in lines; empty if there is nothing to say.
std::string tooltipFor(const Scene& scene, const Hit& hit, const Recording* recording = nullptr);

}  // namespace netloupe
