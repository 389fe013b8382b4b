#pragma once

#include "core/deployment/live_memory.h"
#include "core/text/display_text.h"

namespace netloupe {

/// The figures that say whether a model fits a device.
struct DeploymentTotals {
    /// Only for the model as a whole.
    std::optional<std::uint64_t> learnedParameters;
    std::optional<std::string> macsFormula;
    LiveMemory memory;

    /// The findings must be complete. Throws Cancelled.
    DeploymentTotals(const Findings& findings, std::optional<GraphId> only, const Progress& progress = {});

    /// Those that say something.
    LabelledTexts texts() const;
};

}  // namespace netloupe
