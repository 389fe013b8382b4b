#pragma once

#include <stop_token>
#include <vector>

#include "core/analysis/weights/logical_weight.h"

namespace netloupe {

/// Joins the readings of one tensor that give the same numbers, even if each has a copy of the scales of its own.
std::vector<Reading> distinctReadings(std::vector<Reading> readings, const std::stop_token& stop);

}  // namespace netloupe
