#include "core/text/display_text.h"

#include <gmock/gmock.h>

namespace netloupe::test {
namespace {

TEST(DisplayText, EscapesWhatCouldDisruptATerminalOrDisguiseAName) {
    EXPECT_EQ(printable("a\nb\x1b[2J"), "a\\nb\\x1b[2J");
    EXPECT_EQ(printable("a\xE2\x80\xAE"), "a\\u202e");
    EXPECT_EQ(printable("größe 输入"), "größe 输入");
    EXPECT_EQ(printable("\x9b"
                        "2J \xc3"),
              "\uFFFD2J \uFFFD")
        << "a lone byte is a control code in some terminals";
}

TEST(DisplayText, ShortensInTheMiddleBetweenCharacters) {
    EXPECT_EQ(shortened("short", 9), "short");
    EXPECT_EQ(shortened("äöüäöüäöüäöü_end", 9), "äöü…ü_end");
    EXPECT_EQ(shortened(std::string(100000, 'a') + "z", 6), "aa…aaz");
}

TEST(DisplayText, WritesCountsAndSizes) {
    EXPECT_EQ(counted(1, "node"), "1 node");
    EXPECT_EQ(counted(1234567, "node"), "1,234,567 nodes");
    EXPECT_EQ(byteSize(1536), "1.5 KiB");
    EXPECT_EQ(byteSize(UINT64_MAX), "16.0 EiB");
}

}  // namespace
}  // namespace netloupe::test
