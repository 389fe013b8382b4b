#pragma once

#include "core/model/model.h"
#include "core/model/progress.h"
#include "formats/pytorch/records.h"
#include "formats/pytorch/script_objects.h"

namespace netloupe::pytorch {

/// Gives a model of weights the graphs of the archive's code. If that cannot be read, the weights stay, with a warning.
void addScriptGraphs(Model& model, const Records& records, const SavedState& state, std::span<const ValueType> examples,
                     const Progress& progress);

}  // namespace netloupe::pytorch
