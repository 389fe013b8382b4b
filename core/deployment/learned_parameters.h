#pragma once

#include <optional>

#include "core/analysis/findings.h"

namespace netloupe {

/// The elements of the model's logical weights, each tensor once. Scales, zero points, shapes and single numbers in
/// formulas are left out. Nothing if some weight is packed in a way that is not known. Throws Cancelled.
std::optional<std::uint64_t> learnedParameters(const Findings& findings, const Progress& progress = {});

}  // namespace netloupe
