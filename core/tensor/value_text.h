#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "core/model/model.h"

namespace netloupe {

/// "[1, -1]" or "0.5" for a scalar or vector of at most `limit` elements whose data can be read; else nothing.
std::optional<std::string> smallTensorText(const Tensor& tensor, std::size_t limit);

/// An attribute on one line, without reading any tensor. Lists end in "…" after `limit` items.
std::string attributeText(const Model& model, const AttributeValue& value, std::size_t limit);

}  // namespace netloupe
