#pragma once

#include <ostream>

#include "core/analysis/findings.h"
#include "core/analysis/part.h"

namespace netloupe {

/// How many nodes it has, and a line for each of its inputs and outputs.
void writePartText(std::ostream& out, const Findings& findings, const Part& part, std::size_t mostOfEach = SIZE_MAX);

}  // namespace netloupe
