#pragma once

#include "core/model/model.h"
#include "core/model/progress.h"
#include "formats/building/data_problems.h"

namespace netloupe {

/// Adds a value to the main graph of a model of weights alone, and warns of the tensor's problem.
Value& addWeight(Model& model, Tensor tensor, DataProblems& problems);

/// Throws Error beyond the limit.
void checkShardCount(std::uint64_t count);

using ReadPart = Model (*)(const ByteRange& file, const Progress& progress);

/// Adds the weights and warnings of a side file that is a model of its own, and returns the rest of it. If it cannot
/// be read there is a warning instead.
std::optional<Model> addPart(Model& model, const Source& file, const std::string& location, ReadPart read,
                             const Progress& progress);

}  // namespace netloupe
