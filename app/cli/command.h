#pragma once

#include <algorithm>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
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
    /// One letter, or null.
    const char* shortName = nullptr;

    bool isSwitch() const { return value.empty(); }
    bool takesList() const { return value.ends_with("..."); }
};

/// What follows a command's name.
struct Arguments {
    /// By name, with a value for each time that the option is given.
    std::map<std::string, std::vector<std::string>, std::less<>> options;
    std::vector<std::string> operands;
};

/// One run of a command: its arguments, and where its text goes.
struct Invocation {
    Arguments arguments;
    std::ostream& out;
    std::ostream& err;

    bool has(const Option& option) const { return arguments.options.contains(option.name); }
    std::vector<std::string> valuesOf(const Option& option) const {
        return has(option) ? arguments.options.at(option.name) : std::vector<std::string>();
    }
    /// The last one that is given, or else empty.
    std::string valueOf(const Option& option) const { return has(option) ? valuesOf(option).back() : ""; }
    const std::string& operand(std::size_t position) const { return arguments.operands.at(position); }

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
Command installDesktopCommand();

}  // namespace netloupe::cli
