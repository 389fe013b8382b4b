#pragma once

#include "app/cli/command.h"
#include "app/render/tints.h"
#include "core/analysis/findings.h"
#include "core/pages/attachments.h"

namespace netloupe::cli {

inline constexpr Option heatOption{"heat", "parameters|weights|macs|activations|time|precision|error|data:COLUMN",
                                   "colour the boxes by this"};
inline constexpr Option againstOption{"against", "MODEL", "the second model, for --heat error"};

/// Throws UsageError if the options do not go together.
void checkColouring(const Invocation& call);

/// The colours are errors, so the recordings are two and no attachment of the model.
bool comparesRuns(const Invocation& call);
/// By --heat, or else by the user's own file. Empty for the colours of the categories. Throws Error.
Tinter chosenTinter(const Invocation& call, const FindingsPtr& findings, GraphId graph, const Attachments& attachments);

}  // namespace netloupe::cli
