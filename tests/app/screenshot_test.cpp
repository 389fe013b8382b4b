#include <QImage>
#include <algorithm>

#include "app/render/theme.h"
#include "tests/app/command_runner.h"

namespace netloupe::test {
namespace {

class Screenshot : public testing::Test {
protected:
    TemporaryFolder folder;
};

TEST_F(Screenshot, ScreenshotShowsTheSelectionOrSaysWhyNot) {
    const std::string picture = folder.pathOf("window.png");
    ASSERT_EQ(runCommand({"--screenshot", picture, "--select", "/head/Softmax", samplePath}).status, 0);
    const QImage image = QImage(QString::fromStdString(picture)).convertToFormat(QImage::Format_RGB32);
    const std::span pixels(reinterpret_cast<const QRgb*>(image.constBits()), image.sizeInBytes() / 4);
    EXPECT_GT(std::ranges::count(pixels, Theme::light().accent.rgb()), 200);
    EXPECT_THAT(runCommand({"--screenshot", picture, "--select", "nobody", samplePath}), failsSaying("nobody"));
}

}  // namespace
}  // namespace netloupe::test
