#pragma once

#include <string>

#include "core/analysis/shapes/shapes.h"

namespace netloupe {

/// "inferred", or the other shape where the file and the operators differ. Empty if there is only the file's word.
std::string shapeNote(const Shapes& shapes, const Value& value);

/// Each size that could not be worked out, with the number that the user has given it and where it starts.
std::string openSizeText(const Model& model, const Shapes& shapes, const OpenSize& open);

}  // namespace netloupe
