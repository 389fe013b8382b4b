#pragma once

#include "core/model/attribute.h"
#include "formats/flat/flat_buffer.h"

namespace netloupe::megengine {

/// What a dump of either version says of itself, beside its graph.
Attributes metadataOfDump(const FlatTable& root);

}  // namespace netloupe::megengine
