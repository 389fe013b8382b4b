#pragma once

#include "core/model/model.h"

namespace netloupe {

/// The same graph, node or value in another version of a model: by its name, and among equal names by how many come
/// before it. What has gone gives its graph, or else the main one.
Place counterpartOf(const Model& from, const Place& place, const Model& to);

}  // namespace netloupe
