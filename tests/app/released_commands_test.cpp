#include <filesystem>

#include "tests/app/command_runner.h"

namespace netloupe::test {
namespace {

std::string everythingIn(const TemporaryFolder& folder) {
    std::string contents;
    for (const std::filesystem::directory_entry& file : std::filesystem::directory_iterator(folder.pathOf(""))) {
        contents += contentOf(file.path());
    }
    return contents;
}

TEST(ReleasedCommands, KeepTheirOptionsSpellingsAndExitStatus) {
    const std::string table = contentOf(NETLOUPE_TESTS_FOLDER "/app/released/commands.tsv");
    int checked = 0;
    for (const std::string_view line : split(table, '\n')) {
        if (line.empty() || line.starts_with('#')) {
            continue;
        }
        const std::vector<std::string_view> cells = split(line, '\t');
        const TemporaryFolder folder;

        const Outcome outcome = runCommand(wordsOfCommand(cells.at(1), folder));

        EXPECT_EQ(std::to_string(outcome.status), cells[0]) << line << '\n' << outcome;
        const std::string written = outcome.out + outcome.err + everythingIn(folder);
        EXPECT_TRUE(cells.size() == 2 || written.find(cells[2]) != std::string::npos) << line << '\n' << outcome;
        ++checked;
    }
    EXPECT_GT(checked, 100);
}

}  // namespace

}  // namespace netloupe::test
