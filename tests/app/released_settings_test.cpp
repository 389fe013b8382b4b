#include <QSettings>
#include <filesystem>

#include "tests/app/window_driver.h"

namespace netloupe::test {
namespace {

class ReleasedSettings : public WindowTest {
protected:
    /// Release 0.1.0 wrote the file, after every setting had been changed in its window.
    void SetUp() override {
        path = QSettings(QSettings::IniFormat, QSettings::UserScope, "netloupe", "netloupe").fileName().toStdString();
        std::filesystem::create_directories(path.parent_path());
        std::filesystem::copy_file(NETLOUPE_TESTS_FOLDER "/app/released/netloupe.ini", path,
                                   std::filesystem::copy_options::overwrite_existing);
    }

    std::filesystem::path path;
};

TEST_F(ReleasedSettings, AreReadWhole) {
    const Preferences stored = Preferences::load();

    EXPECT_EQ(stored.view, (ViewOptions{.direction = Direction::Right,
                                        .showWeights = false,
                                        .showAttributes = true,
                                        .showNames = true,
                                        .foldConstants = true,
                                        .foldShapes = true,
                                        .foldQuantization = true}));
    EXPECT_EQ(stored.theme.toStdString(), "dark");
    EXPECT_FALSE(stored.wheelZooms);
    EXPECT_FALSE(stored.showMinimap);
    EXPECT_FALSE(stored.showDetails);
    EXPECT_EQ(stored.detailsWidth, 446);
    EXPECT_EQ(stored.geometry.size(), 66);
    EXPECT_TRUE(stored.geometry.startsWith("\x01\xD9\xD0\xCB")) << "the mark of QWidget::saveGeometry";
    EXPECT_EQ(stored.recentFiles, (QStringList{"/tmp/models/b.mnn", "/tmp/models/größe, 1.onnx"}));
}

TEST_F(ReleasedSettings, ShapeTheWindowAndSurviveIt) {
    window = std::make_unique<MainWindow>(Preferences::load(), true);
    window->show();
    settle();

    EXPECT_THAT(visibleText(), testing::HasSubstr("größe, 1.onnx"));

    open(samplePath);
    window->close();

    EXPECT_EQ(scene().options.direction, Direction::Right);
    EXPECT_TRUE(canvas().paintOptions().theme->isDark);
    std::string after = contentOf(path);
    std::erase(after, '\r');
    for (const char* line : {"version=1\n", "foldShapes=true\n", "detailsWidth=446\n", "größe, 1.onnx"}) {
        EXPECT_THAT(after, testing::HasSubstr(line));
    }
}

}  // namespace

}  // namespace netloupe::test
