#include <QSettings>

#include <gtest/gtest.h>

#include "app/cli/qt_application.h"
#include "app/window/widgets/job.h"
#include "core/platform/system.h"
#include "core/platform/terminal.h"
#include "tests/support/temporary_folder.h"

namespace {

int runWithQt() {
    // The tests must neither see nor change the user's settings or running windows.
    const netloupe::test::TemporaryFolder home;
    qputenv("XDG_CONFIG_HOME", home.pathOf("config").c_str());
    qputenv("XDG_RUNTIME_DIR", home.pathOf("").c_str());
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, QString::fromStdString(home.pathOf("config")));
    if constexpr (netloupe::platform::isWindows) {
        qputenv("TMP", home.pathOf("").c_str());
    }
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const auto application = netloupe::cli::startQt(netloupe::cli::Screen::Offscreen);
    const int status = RUN_ALL_TESTS();
    netloupe::Job::drainAll();
    return status;
}

}  // namespace

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    return netloupe::platform::endProgram(runWithQt());
}
