#pragma once

#include "formats/flat/flat_schema.h"
#include "formats/format.h"

namespace netloupe::mnn {

Format format();
/// The records that MNN's TensorRT backend keeps of its plugins.
Format trtPluginFormat();

const FlatSchema& schema();

}  // namespace netloupe::mnn
