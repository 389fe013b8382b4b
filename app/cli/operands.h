#pragma once

#include "app/cli/command.h"
#include "app/files/file_errors.h"
#include "core/analysis/findings.h"
#include "core/pages/attachments.h"
#include "core/pairing/layer_comparison.h"
#include "core/text/display_text.h"

namespace netloupe::cli {

/// An operand can also be a file:// URL.
std::string pathIn(const std::string& operand);

/// Loads the file that an operand names and prints its warnings. Throws Error.
ModelPtr loadOperand(const Invocation& call, std::size_t position);
ModelPtr loadFile(const Invocation& call, const std::string& file);

/// Those that the options name, for one model. What matches nothing is a warning.
Attachments loadAttachments(const Invocation& call, const ModelPtr& model);

/// Null unless the options name them.
std::array<RecordingPtr, 2> loadRecordings(const Invocation& call, const std::array<FindingsPtr, 2>& models);
/// With the activations, if the options name them.
LayerComparison compareWithRecordings(const Invocation& call, const std::array<FindingsPtr, 2>& models,
                                      const std::array<GraphId, 2>& graphs);

/// The same as loadOperand for the first operand, with its shapes and costs for the given sizes and profile.
FindingsPtr analyseOperand(const Invocation& call);
/// The one that the option names, in the model of that operand.
std::optional<GraphId> chosenGraph(const Invocation& call, const Model& model, std::size_t position = 0);
void warn(const Invocation& call, const std::string& file, std::string_view message);

}  // namespace netloupe::cli
