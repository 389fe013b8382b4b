#pragma once

#include "core/tensor/statistics.h"
#include "core/text/display_text.h"

namespace netloupe {

/// Each figure with its label, as people read it.
LabelledTexts describeStatistics(const Statistics& statistics);

}  // namespace netloupe
