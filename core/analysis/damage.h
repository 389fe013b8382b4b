#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/model.h"

namespace netloupe {

/// The warnings which say that some of the model's content could not be read.
std::vector<const Warning*> lossesOf(const Model& model);

/// Why a newer version of a model looks half written, if it does: it has damage of a kind that the earlier lacks.
std::optional<std::string> signOfUnfinishedWriting(const Model& earlier, const Model& later);

}  // namespace netloupe
