#pragma once

#include "core/model/graph.h"
#include "formats/pickle/object.h"

namespace netloupe::megengine {

/// For a pickled megengine.Tensor or Parameter of any release, or a NumPy array.
std::optional<Value> tensorValueOf(const pickle::Object& object);

/// MegEngine keeps the scale of a quantised type in the metadata of a NumPy dtype. Null if there is none.
std::shared_ptr<const Quantization> quantizationIn(const pickle::Object& dtype);

}  // namespace netloupe::megengine
