#pragma once

#include <span>

#include "app/cli/command.h"

namespace netloupe::cli {

struct SortedWords {
    /// Each is "--name", and the next word is its value if it takes one.
    std::vector<std::string> options;
    std::vector<std::string> operands;
};

/// Takes the operands out of a command line, and spells each option in one way. CLI11 would otherwise read some
/// released spellings differently: `-o=OUT`, `--graph=`, `--to=a FILE`, and files named `info`, `++` or `[a,b]`.
/// Throws UsageError.
SortedWords sortWords(const Command& command, std::span<const std::string> words);

}  // namespace netloupe::cli
