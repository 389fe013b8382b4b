#pragma once

#include "core/analysis/part.h"
#include "core/analysis/shapes/shapes.h"
#include "core/model/source.h"
#include "formats/abilities.h"

namespace netloupe::onnx {

/// Weights of more than this in all go to a side file, since a protobuf message cannot reach 2 GiB.
inline constexpr std::uint64_t mostInlineBytes = std::uint64_t{1} << 30U;

/// Copies the part's records from the model's file, with the weights and functions that they need. Throws Error.
Extract extractPart(const Model& model, const Shapes& shapes, const Part& part, const std::string& sideFileName,
                    const Progress& progress = {}, std::uint64_t inlineLimit = mostInlineBytes);

}  // namespace netloupe::onnx
