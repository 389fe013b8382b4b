#include <QApplication>
#include <QTimer>

#include "app/window/main_window.h"
#include "tests/app/command_runner.h"

namespace netloupe::test {
namespace {

/// Runs the window until its first model is on show, and returns what is selected there.
Place selectionAtStart(const std::vector<std::string>& words) {
    Place selection;
    QTimer poll;
    poll.callOnTimeout([&] {
        for (QWidget* widget : QApplication::topLevelWidgets()) {
            const auto* window = qobject_cast<MainWindow*>(widget);
            if (window != nullptr && window->currentView() != nullptr && window->currentView()->isSettled()) {
                selection = window->currentView()->explorer().selection();
                QCoreApplication::exit();
            }
        }
    });
    poll.start(10);
    EXPECT_EQ(runCommand(words).status, 0);
    return selection;
}

TEST(WindowCommand, OptionsHoldForTheModelInAFolder) {
    const TemporaryFolder folder;
    folder.write("m.onnx", contentOf(samplePath));

    EXPECT_EQ(selectionAtStart({"--select", "@3", folder.pathOf("")}), Place::of(mainGraph, NodeId{3}));
}

}  // namespace
}  // namespace netloupe::test
