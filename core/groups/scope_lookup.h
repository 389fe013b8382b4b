#pragma once

#include "core/model/model.h"

namespace netloupe {

/// The members of the group or scope with that path, or whose path ends so. Throws Error if there is none or, listing
/// them, if there are several.
std::vector<bool> lookUpScope(const Model& model, GraphId graph, std::string_view name);

}  // namespace netloupe
