#include <QDir>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QScreen>
#include <QTableView>
#include <filesystem>
#include <future>
#include <thread>

#include "app/window/document/change_watcher.h"
#include "app/window/single_window.h"
#include "app/window/tensors/weight_table.h"
#include "app/window/widgets/saving.h"
#include "core/pages/weight_columns.h"
#include "tests/app/window_driver.h"

namespace netloupe::test {
namespace {

using LongDay = WindowTest;

QPushButton& buttonCalled(const QWidget& owner, const QString& text) {
    const QList<QPushButton*> buttons = owner.findChildren<QPushButton*>();
    return *buttons.at(std::ranges::find(buttons, text, &QPushButton::text) - buttons.begin());
}

TEST_F(LongDay, ScanAllWorksBeforeTheWeightsAreListed) {
    const ModelPtr model = loaded(loadModel(samplePath));
    WeightTable table;

    table.setModel(model);
    buttonCalled(table, "Scan All").click();
    await([&] { return table.isUpToDate(); });
    const QAbstractItemModel& rows = *table.findChild<QTableView*>()->model();
    EXPECT_EQ(rows.rowCount(), listWeights(*model).size());
    EXPECT_FALSE(rows.index(0, static_cast<int>(WeightColumn::Mean)).data().toString().isEmpty());
}

TEST_F(LongDay, ClosingAsksBeforeItStopsAnExport) {
    open(samplePath);
    const auto state = std::make_shared<std::atomic<int>>(0);
    askAndSave(&view(),
               {"Export", "CSV (*.csv)", "a", view().model(), [state](const std::string&, const Progress& progress) {
                    for (*state = 1; !progress.stop.stop_requested();) {
                        std::this_thread::sleep_for(std::chrono::milliseconds(1));
                    }
                    *state = 2;
                }});
    auto* name = window->findChild<QFileDialog*>()->findChild<QLineEdit*>("fileNameEdit");
    name->setText(toQt(folder.pathOf("a.csv")));
    QTest::keyClick(name, Qt::Key_Return);
    await([&] { return *state == 1; });

    window->closeView(&view());
    buttonCalled(*window, "Keep Writing").click();
    await([&] { return window->findChild<QMessageBox*>() == nullptr; });
    ASSERT_NE(window->currentView(), nullptr);
    EXPECT_FALSE(window->close());
    EXPECT_EQ(*state, 1);
    buttonCalled(*window, "Stop and Close").click();
    await([&] { return *state == 2 && !window->isVisible(); });
}

TEST_F(LongDay, TheWindowFitsTheScreen) {
    const QSize room = window->screen()->availableSize();
    ASSERT_LT(room.width(), 1280) << "the tests' screen is meant to be small";

    const MainWindow fresh({}, false);
    EXPECT_EQ(fresh.size().boundedTo(room), fresh.size());
}

TEST_F(LongDay, TwoWindowsKeepEachOthersRecentFiles) {
    MainWindow other(Preferences::load(), true);

    other.changePreferences([](Preferences& stored) { stored.addRecentFile(QDir::rootPath() + "a.onnx"); });
    window->changePreferences([](Preferences& stored) { stored.addRecentFile(QDir::rootPath() + "b.onnx"); });
    other.changePreferences([](Preferences& stored) { stored.addRecentFile(QDir::rootPath() + "c.onnx"); });
    EXPECT_EQ(Preferences::load().recentFiles,
              (QStringList{QDir::rootPath() + "c.onnx", QDir::rootPath() + "b.onnx", QDir::rootPath() + "a.onnx"}));
}

TEST_F(LongDay, TheRemainingWindowReceivesFiles) {
    auto first = std::make_unique<FileReceiver>();
    FileReceiver second;
    QStringList received;
    QObject::connect(&second, &FileReceiver::received, [&](const QStringList& paths) { received += paths; });

    first.reset();
    std::future<bool> taken;
    await([&] {
        if (received.isEmpty() &&
            (!taken.valid() || taken.wait_for(std::chrono::seconds(0)) == std::future_status::ready)) {
            taken = std::async(std::launch::async, [] { return handOver({QDir::rootPath() + "a.onnx"}); });
        }
        return !received.isEmpty();
    });
    await([&] { return taken.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
    EXPECT_EQ(received, QStringList(QDir::rootPath() + "a.onnx"));
}

TEST_F(LongDay, OtherRightsAreNoNewVersion) {
    const std::string path = folder.write("m.onnx", "a");
    const ChangeWatcher::Stamps before = ChangeWatcher::stampsOf({path});

    // File times are coarser than the clock.
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    std::filesystem::permissions(path, std::filesystem::perms::owner_read);
    EXPECT_EQ(ChangeWatcher::stampsOf({path}), before);
}

TEST_F(LongDay, AChangeToAnyOfManySideFilesIsSeenOnce) {
    std::vector<std::string> paths;
    paths.reserve(500);
    for (int index = 0; index < 500; ++index) {
        paths.push_back(folder.write(std::to_string(index), "a"));
    }
    ChangeWatcher watcher;
    int changes = 0;
    QObject::connect(&watcher, &ChangeWatcher::changed, [&] { ++changes; });
    watcher.watch(ChangeWatcher::stampsOf(paths), paths[0]);

    folder.write("99", "longer");
    folder.write("5", "longer");
    await([&] { return changes > 0; });
    QTest::qWait(2000);
    EXPECT_EQ(changes, 1);
}

}  // namespace
}  // namespace netloupe::test
