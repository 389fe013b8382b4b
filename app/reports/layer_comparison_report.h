#pragma once

#include <iosfwd>

#include "app/reports/json_text.h"
#include "core/pairing/layer_comparison.h"

namespace netloupe {

/// The summary in words, and the five worst layers.
void writeLayerComparisonText(std::ostream& out, const LayerComparison& comparison);

/// With `byChannel`, each weight lists its figures for every output channel.
Json layerPairToJson(const LayerComparison& comparison, const LayerComparison::Entry& entry, bool byChannel);

}  // namespace netloupe
