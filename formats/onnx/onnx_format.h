#pragma once

#include "formats/format.h"

namespace netloupe::onnx {

/// Models and bare tensors, as protobuf's binary, text or JSON form.
Format format();

}  // namespace netloupe::onnx
