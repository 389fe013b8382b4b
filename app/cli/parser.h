#pragma once

#include <memory>
#include <span>

#include "app/cli/command.h"

namespace CLI {
class App;
}

namespace netloupe::cli {

/// The commands and their options, as CLI11 parses and describes them.
class Parser {
public:
    /// The first of them is the program itself, which has no name.
    explicit Parser(std::span<const Command> commands);
    ~Parser();

    /// `words` follow the command's name. Throws UsageError.
    Arguments parse(const Command& command, std::span<const std::string> words);
    std::string helpFor(const Command& command) const;

private:
    CLI::App& appOf(const Command& command) const;

    std::unique_ptr<CLI::App> program_;
};

}  // namespace netloupe::cli
