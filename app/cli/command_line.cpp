#include "app/cli/command_line.h"

#include <iostream>

#include <fmt/format.h>

#include "app/cli/parser.h"
#include "app/files/output_buffer.h"
#include "core/platform/exhaustion.h"
#include "core/platform/file.h"
#include "core/platform/system.h"
#include "core/platform/terminal.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"

namespace netloupe::cli {
namespace {

constexpr const char* lackOfMemory = "netloupe: there is not enough memory\n";

constexpr Option helpOption{"help", "", "show this help", "h"};
constexpr Option versionOption{"version", "", "show the version"};

std::vector<Command> allCommands() {
    std::vector<Command> commands{windowCommand(), infoCommand(),    exportCommand(), tensorCommand(),
                                  diffCommand(),   extractCommand(), formatsCommand()};
    if constexpr (platform::isFreeDesktop) {
        commands.push_back(installDesktopCommand());
    }
    for (Command& command : commands) {
        command.options.insert(command.options.end(), {helpOption, versionOption});
    }
    return commands;
}

/// Only the first word can name a command. Without one, it is the window.
const Command& commandFor(std::span<const Command> commands, std::span<const std::string> words) {
    for (const Command& command : commands.subspan(1)) {
        if (!words.empty() && words.front() == command.name) {
            return command;
        }
    }
    return commands.front();
}

/// Only the last value counts, so that an alias can be overruled.
void checkChoice(const Invocation& call, const Option& option) {
    const bool hasChoices = option.value.find('|') != std::string_view::npos && lowerCase(option.value) == option.value;
    if (hasChoices && call.has(option) && !call.choiceOf<std::size_t>(option)) {
        throw UsageError(fmt::format("--{} takes {}, not '{}'", option.name, option.value, call.valueOf(option)));
    }
}

void checkOperands(const Invocation& call, const Command& command) {
    if (command.operands.starts_with('[')) {
        return;
    }
    const std::vector<std::string_view> wanted = split(command.operands, ' ');
    const std::size_t given = call.arguments.operands.size();
    if (given < wanted.size()) {
        throw UsageError(fmt::format("{} is missing", wanted[given]));
    }
    if (given > wanted.size()) {
        throw UsageError(fmt::format("unexpected argument '{}'", call.operand(wanted.size())));
    }
}

void finishOutput(std::ostream& out) {
    if (!out.flush()) {
        const auto* buffer = dynamic_cast<const OutputBuffer*>(out.rdbuf());
        throw Error("cannot write to standard output" + (buffer != nullptr ? ": " + buffer->failure().message() : ""));
    }
}

int dispatch(const Parser& parser, const Command& command, const Invocation& call) {
    if (call.has(helpOption)) {
        call.out << parser.helpFor(command);
        return Done;
    }
    if (call.has(versionOption)) {
        call.out << "netloupe " NETLOUPE_VERSION "\n";
        return Done;
    }
    std::ranges::for_each(command.options, [&](const Option& option) { checkChoice(call, option); });
    checkOperands(call, command);
    return command.run(call);
}

}  // namespace

int run(std::span<const std::string> words, std::ostream& out, std::ostream& err) {
    const std::vector<Command> commands = allCommands();
    const Command& command = commandFor(commands, words);
    try {
        Parser parser(commands);
        const Invocation call{parser.parse(command, words.subspan(command.name.empty() ? 0 : 1)), out, err};
        const int status = dispatch(parser, command, call);
        finishOutput(out);
        return status;
    } catch (const UsageError& error) {
        err << "netloupe: " << printable(error.what()) << '\n';
        err << "Try 'netloupe " << command.name << (command.name.empty() ? "" : " ") << "--help'.\n";
    } catch (const Error& error) {
        err << "netloupe: " << error.what() << '\n';
    } catch (const std::bad_alloc&) {
        err << lackOfMemory;
    } catch (const std::system_error& error) {
        platform::exitIfMemoryIsExhausted();
        err << "netloupe: " << printable(error.what()) << '\n';
    }
    out.flush();
    return Failed;
}

int runProgram(std::span<char* const> arguments) {
    platform::connectToTerminal();
    platform::explainCrashesFromLackOfMemory(lackOfMemory, Failed);
    platform::surviveFileSizeLimit();
    platform::File output = platform::File::standardOutput();
    OutputBuffer buffer([&](std::span<const std::byte> bytes) { output.append(bytes); });
    std::ostream out(&buffer);
    return platform::endProgram(run(platform::commandWords(arguments), out, std::cerr));
}

}  // namespace netloupe::cli
