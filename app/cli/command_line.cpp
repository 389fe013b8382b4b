#include "app/cli/command_line.h"

#include <algorithm>
#include <ostream>
#include <span>

#include <fmt/format.h>

#include "app/cli/command.h"
#include "app/render/qt_types.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"

namespace netloupe::cli {
namespace {

constexpr Option helpOption{"help", "", "show this help", "h"};
constexpr Option versionOption{"version", "", "show the version"};

std::string callOf(const Command& command) {
    return command.name.empty() ? "netloupe" : fmt::format("netloupe {}", command.name);
}

std::string helpFor(const Command& command, const std::vector<Command>& all) {
    std::string text =
        fmt::format("Usage: {} [OPTION...] {}\n\n{}.\n", callOf(command), command.operands, command.summary);
    if (command.name.empty()) {
        text += "\nCommands, which need no display and have their own --help:\n";
        for (const Command& other : std::span(all).subspan(1)) {
            text += fmt::format("  {:<26} {}\n", fmt::format("{} {}", other.name, other.operands), other.summary);
        }
    }
    text += "\nOptions:\n";
    for (const Option& option : command.options) {
        const std::string shortForm = option.shortName != nullptr ? fmt::format("-{}, ", option.shortName) : "";
        text +=
            fmt::format("  {:<26} {}\n", fmt::format("{}--{} {}", shortForm, option.name, option.value), option.help);
    }
    return text + "\nA graph, node or value is chosen by its name or by @INDEX.\n";
}

/// Turns "--from a b" into "--from a --from b", which is all that Qt's parser knows.
QStringList withListsRepeated(const Command& command, const QStringList& arguments) {
    QStringList repeated;
    QString list;
    for (qsizetype i = 0; i < arguments.size(); ++i) {
        const QString& word = arguments[i];
        if (word == "--") {
            return repeated + arguments.mid(i);
        }
        if (word.startsWith('-')) {
            const bool opensList = std::ranges::any_of(command.options, [&](const Option& option) {
                return option.value.ends_with("...") && word == QString("--") + option.name;
            });
            list = opensList ? word : QString();
        } else if (!list.isEmpty() && arguments[i - 1] != list) {
            repeated.append(list);
        }
        repeated.append(word);
    }
    return repeated;
}

void parse(QCommandLineParser& parser, const Command& command, const QStringList& arguments) {
    for (const Option& option : command.options) {
        QStringList names{option.name};
        if (option.shortName != nullptr) {
            names.append(option.shortName);
        }
        parser.addOption({names, {}, toQt(option.value)});
    }
    if (!parser.parse(QStringList("netloupe") + withListsRepeated(command, arguments))) {
        throw UsageError(parser.errorText().toStdString());
    }
}

void checkArguments(const Invocation& call, const Command& command) {
    for (const Option& option : command.options) {
        const std::vector<std::string_view> choices = split(option.value, '|');
        if (call.has(option) && choices.size() > 1 && lowerCase(option.value) == option.value &&
            std::ranges::find(choices, call.valueOf(option)) == choices.end()) {
            throw UsageError(fmt::format("--{} takes {}, not '{}'", option.name, option.value, call.valueOf(option)));
        }
    }
    const std::vector<std::string_view> wanted = split(command.operands, ' ');
    const auto given = static_cast<std::size_t>(call.arguments.positionalArguments().size());
    if (!command.operands.starts_with('[') && given != wanted.size()) {
        throw UsageError(given < wanted.size()
                             ? fmt::format("{} is missing", wanted[given])
                             : fmt::format("unexpected argument '{}'", call.operand(static_cast<int>(wanted.size()))));
    }
}

int dispatch(const Command& command, const std::vector<Command>& all, const QStringList& arguments, std::ostream& out,
             std::ostream& err) {
    QCommandLineParser parser;
    parse(parser, command, arguments);
    const Invocation call{parser, out, err};
    if (call.has(helpOption) || call.has(versionOption)) {
        out << (call.has(helpOption) ? helpFor(command, all) : "netloupe " NETLOUPE_VERSION "\n");
        return Done;
    }
    checkArguments(call, command);
    return command.run(call);
}

}  // namespace

int run(QStringList arguments, std::ostream& out, std::ostream& err) {
    const std::vector<Command> commands{windowCommand(), infoCommand(),    exportCommand(), tensorCommand(),
                                        diffCommand(),   extractCommand(), formatsCommand()};
    const auto named =
        std::ranges::find(commands.begin() + 1, commands.end(), arguments.value(0).toStdString(), &Command::name);
    Command command = commands.front();
    if (named != commands.end()) {
        command = *named;
        arguments.removeFirst();
    }
    command.options.insert(command.options.end(), {helpOption, versionOption});
    try {
        const int status = dispatch(command, commands, arguments, out, err);
        if (!out.flush()) {
            throw Error("cannot write to standard output");
        }
        return status;
    } catch (const UsageError& error) {
        err << "netloupe: " << printable(error.what()) << "\nTry '" << callOf(command) << " --help'.\n";
    } catch (const Error& error) {
        err << "netloupe: " << error.what() << '\n';
    } catch (const std::bad_alloc&) {
        err << "netloupe: there is not enough memory\n";
    }
    return Failed;
}

}  // namespace netloupe::cli
