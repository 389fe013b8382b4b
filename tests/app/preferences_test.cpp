#include <QSettings>
#include <filesystem>
#include <fstream>

#include "app/render/qt_types.h"
#include "app/render/theme.h"
#include "tests/app/window_driver.h"

namespace netloupe::test {
namespace {

using testing::HasSubstr;

using StoredPreferences = WindowTest;

TEST_F(StoredPreferences, SwitchesThemeAndDirection) {
    open(samplePath);
    press(Qt::Key_T, Qt::ControlModifier);
    EXPECT_EQ(canvas().grab().toImage().pixelColor(2, 2), Theme::dark().canvas);
    press(Qt::Key_K, Qt::ControlModifier);
    EXPECT_GT(scene().size.width, scene().size.height);
}

TEST_F(StoredPreferences, KeysChangeOptionsWhichAreRemembered) {
    open(samplePath);
    open(samplePath);
    for (const Qt::Key key : {Qt::Key_D, Qt::Key_I, Qt::Key_U, Qt::Key_M}) {
        press(key, Qt::ControlModifier);
    }
    EXPECT_EQ(scene().options, (ViewOptions{.showWeights = false, .showAttributes = true, .showNames = true}));
    turnWheel({9, 9}, -2);
    EXPECT_EQ(canvas().view().zoom, 1);
    press(Qt::Key_Up, Qt::ShiftModifier);
    EXPECT_EQ(canvas().view().zoom, 1.25);
    press(Qt::Key_0, Qt::ControlModifier);
    EXPECT_EQ(canvas().view().zoom, 1);
    press(Qt::Key_W, Qt::ControlModifier);
    EXPECT_TRUE(scene().options.showNames);
    press(Qt::Key_W, Qt::ControlModifier);
    EXPECT_THAT(visibleText(), HasSubstr("sample.onnx"));
    const Preferences stored = Preferences::load();
    EXPECT_EQ(stored.view, window->preferences().view);
    EXPECT_FALSE(stored.wheelZooms);
    EXPECT_EQ(stored.recentFiles, QStringList(toQt(samplePath)));
}

TEST_F(StoredPreferences, ReadsSettingsOfVersion1AndKeepsWhatItDoesNotKnow) {
    const QString path = QSettings(QSettings::IniFormat, QSettings::UserScope, "netloupe", "netloupe").fileName();
    std::filesystem::create_directories(std::filesystem::path(path.toStdString()).parent_path());
    std::ofstream(path.toStdString())
        << "[General]\nversion=1\n[files]\nrecent=/a.onnx, /b.mnn\n"
           "[view]\ndirection=right\ntheme=dark\nweights=false\nattributes=true\nnames=true\nfoldConstants=true\n"
           "foldShapes=true\nfoldQuantization=true\nwheelZooms=false\nfromLater=1\n"
           "[window]\ndetails=false\ndetailsWidth=444\nminimap=false\ngeometry=@ByteArray(abc)\n";
    const Preferences stored = Preferences::load();
    EXPECT_EQ(stored.view, (ViewOptions{Direction::Right, false, true, true, true, true, true}));
    EXPECT_EQ(stored.recentFiles, (QStringList{"/a.onnx", "/b.mnn"}));
    EXPECT_TRUE(stored.theme == "dark" && stored.geometry == "abc" && stored.detailsWidth == 444);
    EXPECT_FALSE(stored.wheelZooms || stored.showDetails || stored.showMinimap);
    Preferences().store(stored);
    EXPECT_THAT(contentOf(path.toStdString()), HasSubstr("fromLater=1"));
}

}  // namespace
}  // namespace netloupe::test
