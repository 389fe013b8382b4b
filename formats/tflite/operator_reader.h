#pragma once

#include "formats/building/data_problems.h"
#include "formats/flat/flat_buffer.h"

namespace netloupe::tflite {

/// Fills in the node at `place`, whose inputs and outputs are set. The model has all of its graphs, if only empty.
void readOperator(Model& model, const Place& place, const FlatTable& stored, const FlatTable& code,
                  const ByteRange& file, DataProblems& problems);

}  // namespace netloupe::tflite
