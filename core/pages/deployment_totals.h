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
    /// Of a reconstructed architecture. The cache is of 16-bit numbers, for the given tokens or else the whole context.
    const Architecture* architecture = nullptr;
    std::uint64_t cachedTokens = 0;
    std::uint64_t cacheBytes = 0;

    /// The findings must be complete. Throws Cancelled.
    DeploymentTotals(const Findings& findings, std::optional<GraphId> only, const Progress& progress = {});

    double bitsPerWeight() const;
    /// Those that say something.
    LabelledTexts texts() const;
};

}  // namespace netloupe
