#pragma once

#include "core/analysis/summary.h"
#include "core/text/display_text.h"

namespace netloupe {

/// The facts that head every description of a model, each with its label.
LabelledTexts overviewOf(const Model& model, const Summary& summary);

}  // namespace netloupe
