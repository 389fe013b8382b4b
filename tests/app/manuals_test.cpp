#include <QRegularExpression>
#include <filesystem>
#include <set>

#include "tests/app/command_runner.h"
#include "tests/support/programs.h"

namespace netloupe::test {
namespace {

std::set<std::string> matchesIn(const std::string& text, const char* pattern) {
    std::set<std::string> matches;
    const QRegularExpression expression(pattern, QRegularExpression::MultilineOption);
    for (auto match = expression.globalMatch(QString::fromStdString(text)); match.hasNext();) {
        matches.insert(match.next().captured().toStdString());
    }
    return matches;
}

std::set<std::string> optionsIn(const std::string& text) {
    return matchesIn(text, "--[a-z][a-z-]+");
}

std::set<std::string> optionsOfAllCommands() {
    const std::string overview = runCommand({"--help"}).out;
    std::set<std::string> options = optionsIn(overview);
    for (const std::string& command : matchesIn(overview, "(?<=^  )[a-z][a-z-]+")) {
        options.merge(optionsIn(runCommand({command, "--help"}).out));
    }
    return options;
}

/// What bash offers for the last word, separated by spaces.
std::string completionsOf(const std::string& line) {
    const char* script = R"(netloupe() { "$program" "$@"; }; program=$1; source "$2"; read -ra COMP_WORDS <<<"$3"
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); cd /; _netloupe; echo -n "${COMPREPLY[*]}")";
    const std::string completion = NETLOUPE_TESTS_FOLDER "/../packaging/completion.bash";
    return outputOf("bash", {"-c", script, "bash", programPath, completion, line});
}

TEST(Manuals, TheReferenceHasExactlyTheOptionsOfTheProgram) {
    SKIP_ON_WINDOWS("the commands of Linux");
    EXPECT_EQ(optionsIn(contentOf(NETLOUPE_TESTS_FOLDER "/../docs/command-line.md")), optionsOfAllCommands());
}

TEST(Manuals, TheManPageHasExactlyTheOptionsOfTheProgram) {
    SKIP_ON_WINDOWS("the commands of Linux");
    std::string page = contentOf(NETLOUPE_TESTS_FOLDER "/../packaging/netloupe.1");
    std::erase(page, '\\');
    EXPECT_EQ(optionsIn(page), optionsOfAllCommands());
}

TEST(Manuals, BashCompletesCommandsOptionsAndChoices) {
    SKIP_ON_WINDOWS("the commands of Linux");
    EXPECT_EQ(completionsOf("netloupe ex"), "export extract");
    EXPECT_EQ(completionsOf("netloupe install-desktop --u"), "--undo");
    EXPECT_EQ(completionsOf("netloupe diff --g"), "--graph");
    EXPECT_EQ(completionsOf("netloupe --theme d"), "dark");
    EXPECT_EQ(completionsOf("netloupe export --transparent --heat ma"), "macs");
    EXPECT_EQ(completionsOf("netloupe info --json --cos"), "--costs");
    EXPECT_EQ(completionsOf("netloupe info --format safe"), "safetensors");
}

TEST(Manuals, EveryLinkLeadsToAFile) {
    const std::filesystem::path docs = NETLOUPE_TESTS_FOLDER "/../docs";
    std::vector<std::filesystem::path> pages{docs / "../README.md"};
    std::ranges::copy(std::filesystem::directory_iterator(docs), std::back_inserter(pages));
    std::erase_if(pages, [](const std::filesystem::path& page) { return page.extension() != ".md"; });
    ASSERT_GT(pages.size(), 10);
    for (const std::filesystem::path& page : pages) {
        const std::string text = contentOf(page);
        for (std::size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
            const std::string target = text.substr(at + 2, text.find_first_of("#)", at) - at - 2);
            EXPECT_TRUE(target.starts_with("http") || std::filesystem::exists(page.parent_path() / target))
                << page << target;
        }
    }
}

}  // namespace
}  // namespace netloupe::test
