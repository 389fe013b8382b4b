#pragma once

#include <functional>
#include <optional>

#include "core/model/value.h"
#include "formats/pickle/object.h"

namespace netloupe::pytorch {

/// Null for an object that is no tensor.
using TensorIn = std::function<TensorPtr(const pickle::Object&)>;

/// The dense tensor that the arguments of `_rebuild_sparse_tensor` stand for. Nothing for a layout that is not known.
std::optional<Value> sparseValueOf(const pickle::Object& layout, const pickle::Object& parts, const TensorIn& tensorIn);

}  // namespace netloupe::pytorch
