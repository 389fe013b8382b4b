#include "app/cli/qt_application.h"

#include <QApplication>
#include <array>
#include <iostream>

#include "app/cli/bundle.h"
#include "app/cli/command.h"
#include "core/platform/exhaustion.h"
#include "core/platform/paths.h"
#include "core/platform/system.h"

namespace netloupe::cli {
namespace {

/// Servers and containers have no runtime folder, and Wine has only the older kind of scaling. Qt copes with both.
bool isHarmless(const QString& message) {
    return message.contains("XDG_RUNTIME_DIR not set") || message.contains("does not support propagateSizeHints") ||
           message.contains("SetProcessDpiAwarenessContext");
}

/// Qt aborts, with advice to reinstall, when it cannot connect to the display.
void reportStartFailure(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    platform::exitIfMemoryIsExhausted();
    if (type == QtFatalMsg) {
        std::cerr
            << "netloupe: cannot open a window on this display; 'netloupe export FILE -o model.html' needs none\n";
        std::_Exit(Failed);
    }
    if (type != QtDebugMsg && type != QtInfoMsg && !isHarmless(message)) {
        std::cerr << "netloupe: " << message.toStdString() << '\n';
    }
}

QtMessageHandler usualHandler = nullptr;

/// Qt only warns when it gets no memory for a thread or a picture, and the work is then never done.
void reportLaterFailure(QtMsgType type, const QMessageLogContext& context, const QString& message) {
    platform::exitIfMemoryIsExhausted();
    if (!isHarmless(message)) {
        usualHandler(type, context, message);
    }
}

}  // namespace

bool hasDisplay() {
    return !platform::isFreeDesktop || !qEnvironmentVariableIsEmpty("DISPLAY") ||
           !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") || !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

std::unique_ptr<QCoreApplication> startQt(Screen screen, const std::function<void()>& startThreads) {
    if (QCoreApplication::instance() != nullptr) {
        startThreads();
        return nullptr;
    }
    if constexpr (platform::isWindows) {
        // This needs no screen, follows the system's dark theme, and measures text as on Linux.
        qputenv("QT_QPA_PLATFORM",
                qEnvironmentVariable("QT_QPA_PLATFORM", "windows:darkmode=2:fontengine=freetype").toUtf8());
    } else if (screen == Screen::Offscreen) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // Some desktops' theme plugins connect to the display by themselves.
        qunsetenv("QT_QPA_PLATFORMTHEME");
    }
    // Nothing here uses OpenGL, and loading its drivers is a large part of starting.
    qputenv("QT_XCB_GL_INTEGRATION", "none");
    // Qt keeps these, and must not see the real arguments: it would take a file named "-style" as its own option.
    // It finds its plugins from the first.
    static std::string name = platform::programPath().string();
    static std::array<char*, 2> arguments{name.data(), nullptr};
    static int count = 1;
    usualHandler = qInstallMessageHandler(reportStartFailure);
    const BundleEnvironment bundle;
    startThreads();
    auto application = std::make_unique<QApplication>(count, arguments.data());
    addBundledFonts();
    qInstallMessageHandler(reportLaterFailure);
    QGuiApplication::setDesktopFileName("org.netloupe.Netloupe");
    QCoreApplication::setApplicationVersion(NETLOUPE_VERSION);
    return application;
}

}  // namespace netloupe::cli
