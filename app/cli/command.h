#pragma once

#include <QCommandLineParser>
#include <algorithm>
#include <iosfwd>
#include <optional>
#include <string_view>
#include <vector>

#include "core/model/errors.h"
#include "core/text/plain_text.h"

namespace netloupe::cli {

enum ExitStatus { Done = 0, Differs = 1, Failed = 2 };

/// The command line itself is wrong, so the message is followed by a pointer to the help.
class UsageError : public Error {
public:
    using Error::Error;
};

struct Option {
    const char* name;
    /// Empty for a switch. Alternatives in lower case, separated by '|', are the only values that it takes.
    /// With "..." at the end, it takes all the words up to the next option.
    std::string_view value;
    std::string_view help;
    const char* shortName = nullptr;
};

/// One run of a command: its checked arguments, and where its text goes.
struct Invocation {
    const QCommandLineParser& arguments;
    std::ostream& out;
    std::ostream& err;

    bool has(const Option& option) const { return arguments.isSet(option.name); }
    std::string valueOf(const Option& option) const { return arguments.value(option.name).toStdString(); }
    std::string operand(int position) const { return arguments.positionalArguments().at(position).toStdString(); }

    /// For an option whose alternatives are listed in the order of the enumeration. Nothing unless it is given.
    template <class Choice>
    std::optional<Choice> choiceOf(const Option& option) const {
        const std::vector<std::string_view> choices = split(option.value, '|');
        const auto chosen = std::ranges::find(choices, valueOf(option));
        return chosen != choices.end() ? std::optional(static_cast<Choice>(chosen - choices.begin())) : std::nullopt;
    }
};

struct Command {
    /// Empty for the window.
    std::string_view name;
    /// One word for each operand that is required, or one in brackets for any number.
    std::string_view operands;
    std::string_view summary;
    std::vector<Option> options;
    /// May throw Error.
    int (*run)(const Invocation&);
};

Command windowCommand();
Command infoCommand();
Command exportCommand();
Command tensorCommand();
Command diffCommand();
Command extractCommand();
Command formatsCommand();

}  // namespace netloupe::cli
