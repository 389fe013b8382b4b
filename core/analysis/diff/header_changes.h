#pragma once

#include "core/model/model.h"

namespace netloupe {

/// A line for each difference in what two files say of themselves: format, producer, operator sets and metadata.
std::vector<std::string> headerChanges(const Model& first, const Model& second);

}  // namespace netloupe
