#pragma once

#include "formats/building/weight_stream.h"
#include "formats/darknet/sections.h"

namespace netloupe::darknet {

/// The first section is the network's own. Throws FormatError.
void readNetwork(Model& model, const std::vector<Section>& sections, WeightStream& stream);

}  // namespace netloupe::darknet
