#include "app/cli/parser.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include "app/cli/words.h"

namespace netloupe::cli {
namespace {

constexpr int helpColumn = 30;

/// Shows operands where CLI11 would list every positional and say "[SUBCOMMAND]".
class HelpFormatter : public CLI::Formatter {
public:
    explicit HelpFormatter(std::string_view operands) : operands_(operands) { column_width(helpColumn); }

    std::string make_usage(const CLI::App* /*app*/, std::string name) const override {
        return fmt::format("Usage: {} [OPTION...]{}{}\n", name, operands_.empty() ? "" : " ", operands_);
    }

    std::string make_option_opts(const CLI::Option* option) const override {
        return option->get_expected_max() > 0 ? ' ' + option->get_type_name() : "";
    }

    std::string make_subcommand(const CLI::App* command) const override {
        const auto& own = static_cast<const HelpFormatter&>(*command->get_formatter());
        const std::string call = fmt::format("  {} {}", command->get_name(), own.operands_);
        return fmt::format("{:<{}}{}\n", call, helpColumn, command->get_description());
    }

private:
    std::string_view operands_;
};

void declareOption(CLI::App& app, const Option& option) {
    const std::string shortForm = option.shortName != nullptr ? fmt::format("-{},", option.shortName) : "";
    CLI::Option* declared = app.add_option(shortForm + "--" + option.name, CLI::callback_t(), std::string(option.help));
    declared->type_name(std::string(option.value))->expected(option.isSwitch() ? 0 : 1)->take_all();
}

void declareCommand(CLI::App& app, const Command& command) {
    app.description(std::string(command.summary));
    if (!command.operands.empty()) {
        app.footer("A graph, node or value is chosen by its name or by @INDEX.");
    }
    app.formatter(std::make_shared<HelpFormatter>(command.operands));
    for (const Option& option : command.options) {
        declareOption(app, option);
    }
}

}  // namespace

Parser::Parser(std::span<const Command> commands) : program_(std::make_unique<CLI::App>("", "netloupe")) {
    // Asking for help is an option like any other here, so that a wrong one beside it is still an error.
    program_->set_help_flag();
    declareCommand(*program_, commands.front());
    for (const Command& command : commands.subspan(1)) {
        CLI::App* app = program_->add_subcommand(std::string(command.name));
        app->group("Commands, which need no display and have their own --help");
        declareCommand(*app, command);
    }
}

Parser::~Parser() = default;

CLI::App& Parser::appOf(const Command& command) const {
    return command.name.empty() ? *program_ : *program_->get_subcommand(std::string(command.name));
}

Arguments Parser::parse(const Command& command, std::span<const std::string> words) {
    SortedWords sorted = sortWords(command, words);
    // CLI11 takes the words from the back.
    std::vector<std::string> reversed(sorted.options.rbegin(), sorted.options.rend());
    if (!command.name.empty()) {
        reversed.emplace_back(command.name);
    }
    try {
        program_->parse(reversed);
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    Arguments arguments{.operands = std::move(sorted.operands)};
    for (const Option& option : command.options) {
        if (const CLI::Option* parsed = appOf(command).get_option(std::string("--") + option.name);
            parsed->count() > 0) {
            arguments.options[option.name] = parsed->results();
        }
    }
    return arguments;
}

std::string Parser::helpFor(const Command& command) const {
    return appOf(command).help(command.name.empty() ? "" : program_->get_name());
}

}  // namespace netloupe::cli
