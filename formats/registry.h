#pragma once

#include <span>
#include <string_view>

#include "formats/format.h"

namespace netloupe {

std::span<const Format> allFormats();

/// Null if there is none.
const Format* formatWithId(std::string_view id);

bool canExtractFrom(const Model& model);
/// Throws Error unless parts can be extracted from the model.
const Extraction& extractionFor(const Model& model);
/// Joined by "or".
std::string namesOfExtractableFormats();

/// What tensors are saved with.
const TensorWriter& tensorWriter();

}  // namespace netloupe
