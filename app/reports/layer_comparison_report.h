#pragma once

#include <iosfwd>

#include "app/reports/json_text.h"
#include "core/pairing/layer_comparison.h"

namespace netloupe {

/// The summary in words, and the five worst layers.
void writeLayerComparisonText(std::ostream& out, const LayerComparison& comparison);

/// With `byChannel`, each weight lists its figures for every output channel.
Json layerComparisonToJson(const LayerComparison& comparison, bool byChannel);

}  // namespace netloupe
