#pragma once

#include "formats/mnn/operator_reader.h"

namespace netloupe::mnn {

/// The model's version, properties and metadata.
void readHeader(FileState& state, const FlatTable& net);

}  // namespace netloupe::mnn
