#pragma once

#include "core/analysis/findings.h"
#include "core/analysis/part.h"

namespace netloupe {

/// Writes part of a model as a model, with a side file if it is very large, and never over a file of the
/// original. Returns what will keep it from running. Throws Error or Cancelled.
std::vector<std::string> savePart(const Findings& findings, const Part& part, const std::string& path,
                                  const Progress& progress = {});

}  // namespace netloupe
