#pragma once

#include "app/cli/command.h"
#include "core/analysis/findings.h"
#include "core/text/display_text.h"

namespace netloupe::cli {

/// An operand can also be a file:// URL.
std::string pathIn(const std::string& operand);

/// Loads the file that an operand names and prints its warnings. Throws Error.
ModelPtr loadOperand(const Invocation& call, std::size_t position);
/// The same for the first operand, with its shapes and costs for the given sizes and profile.
FindingsPtr analyseOperand(const Invocation& call);
/// The one that the option names, in the model of that operand.
std::optional<GraphId> chosenGraph(const Invocation& call, const Model& model, std::size_t position = 0);
void warn(const Invocation& call, const std::string& file, std::string_view message);

/// Runs `work`, and puts the file's name before the message of any Error.
template <class Work>
auto withFileName(const std::string& file, Work work) {
    try {
        return work();
    } catch (const Error& error) {
        throw Error(printable(file) + ": " + error.what());
    }
}

}  // namespace netloupe::cli
