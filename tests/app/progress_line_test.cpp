#include "app/cli/progress_line.h"

#include <sstream>

#include <gtest/gtest.h>

namespace netloupe::test {
namespace {

std::string shownFor(std::chrono::milliseconds delay) {
    std::ostringstream terminal;
    {
        cli::ProgressLine line(&terminal, "Go", delay);
        for (const double share : {0.05, 0.051, 1.0}) {
            line.progress().report(share);
        }
    }
    return terminal.str();
}

TEST(ProgressLine, RewritesOneLineAndClearsIt) {
    EXPECT_EQ(shownFor(std::chrono::milliseconds(0)), "\rGo:   5%\rGo: 100%\r        \r");
}

TEST(ProgressLine, StaysAwayForQuickWork) {
    EXPECT_EQ(shownFor(std::chrono::hours(1)), "");
}

}  // namespace
}  // namespace netloupe::test
