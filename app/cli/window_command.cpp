#include <QApplication>
#include <QFileInfo>
#include <QTimer>
#include <ostream>

#include "app/cli/operands.h"
#include "app/cli/qt_application.h"
#include "app/cli/shared_options.h"
#include "app/files/atomic_file.h"
#include "app/files/overwrite_guard.h"
#include "app/render/qt_types.h"
#include "app/render/stream_device.h"
#include "app/window/main_window.h"
#include "app/window/panels/details_panel.h"
#include "app/window/single_window.h"
#include "app/window/tabs/compare_view.h"
#include "core/platform/peak_memory.h"
#include "core/text/display_text.h"

namespace netloupe::cli {
namespace {

constexpr Option screenshotOption{"screenshot", "OUT.png", "save the window once the graph is drawn, and quit"};
constexpr Option newWindowOption{"new-window", "", "do not add tabs to a window that is already open"};
constexpr Option selectOption{"select", "NODE", "start with this node selected"};
constexpr Option compareOption{"compare", "", "show two files side by side, with what differs"};
constexpr Option firstFrameOption{"report-first-frame", "", "print a line once the graph is drawn, and quit"};

OpenRequest requestFor(const Invocation& call, const QString& path) {
    const auto choice = [&](const Option& option) {
        return call.has(option) ? std::optional(call.valueOf(option)) : std::nullopt;
    };
    return {path,
            chosenFormat(call),
            choice(graphOption),
            choice(selectOption),
            chosenGrouping(call),
            chosenSizes(call),
            toQt(call.valueOf(profileOption))};
}

/// Returns once a frame with the graph and its panel has gone to the screen. Throws Error if there will be none.
void awaitCompleteFrame(const Invocation& call, const MainWindow& window) {
    ModelView& view = *window.currentView();
    const CompareView* comparison = window.currentComparison();
    // The first picture does not wait for inferred shapes, but a screenshot does.
    const auto isComplete = [&] {
        return call.has(firstFrameOption) ? view.hasGraph() && view.details().isUpToDate() && view.canvas().isUpToDate()
               : comparison != nullptr    ? comparison->isSettled()
                                          : view.isSettled();
    };
    QEventLoop loop;
    std::optional<QString> failure;
    QObject::connect(&view, &ModelView::failed, &loop, [&](const QString& explanation) {
        failure = explanation;
        loop.quit();
    });
    QObject::connect(&view, &QObject::destroyed, &loop, [&] {
        failure = "cancelled";
        loop.quit();
    });
    // The last job to finish need not repaint the canvas by itself.
    QTimer poll;
    poll.callOnTimeout([&] {
        if (view.hasGraph() && isComplete()) {
            view.canvas().viewport()->update();
        }
    });
    poll.start(2);
    QObject::connect(&view.canvas(), &Canvas::painted, &loop, [&] {
        if (isComplete()) {
            loop.quit();
        }
    });
    loop.exec();
    if (failure) {
        throw Error(printable(call.operand(0)) + ": " + failure->toStdString());
    }
    for (const Warning& warning : view.explorer().findings()->warnings()) {
        warn(call, call.operand(0), warning.message);
    }
}

void saveScreenshot(QWidget& window, const std::string& path) {
    for (const ModelView* view : window.findChildren<ModelView*>()) {
        if (view->model()) {
            refuseToOverwrite(*view->model(), path);
        }
    }
    writeAtomically(path, [&](std::ostream& out) {
        StreamDevice device(out);
        window.grab().save(&device, "PNG");
    });
}

int showWindow(const Invocation& call) {
    QStringList paths;
    for (const std::string& operand : call.arguments.operands) {
        paths.append(toQt(pathIn(operand)));
        refuseToOverwriteModelFile(paths.back().toStdString(), call.valueOf(screenshotOption));
    }
    const bool oneFrame = call.has(screenshotOption) || call.has(firstFrameOption);
    if (call.has(compareOption) && paths.size() != 2) {
        throw UsageError("--compare takes two files");
    }
    if (oneFrame && paths.size() != 1 && !call.has(compareOption)) {
        throw UsageError("--screenshot and --report-first-frame take one FILE");
    }
    if (!oneFrame && !hasDisplay()) {
        throw Error("there is no display for a window; 'netloupe export FILE -o OUT.svg' needs none");
    }

    // A wrong option is reported before any window appears.
    requestFor(call, {});

    const auto application = startQt(hasDisplay() ? Screen::Display : Screen::Offscreen);
    // Options are for a window of their own.
    if (!paths.isEmpty() && call.arguments.options.empty() && handOver(paths)) {
        return Done;
    }
    const auto drain = qScopeGuard(Job::drainAll);
    // A screenshot or a measurement must not depend on, or change, what the user has set.
    Preferences preferences = oneFrame ? Preferences() : Preferences::load();
    preferences.view = chosenView(call, preferences.view);
    preferences.theme = call.has(themeOption) ? toQt(call.valueOf(themeOption)) : preferences.theme;
    MainWindow window(preferences, !oneFrame);
    if (call.has(compareOption)) {
        window.compare(requestFor(call, paths[0]), requestFor(call, paths[1]));
    } else {
        std::ranges::for_each(paths, [&](const QString& path) {
            if (QFileInfo(path).isDir() && !oneFrame) {
                window.openAny({path});
            } else {
                window.open(requestFor(call, path));
            }
        });
    }
    window.show();
    if (!oneFrame) {
        FileReceiver receiver;
        QObject::connect(&receiver, &FileReceiver::received, &window, [&](const QStringList& more) {
            window.openAny(more);
            window.setWindowState(window.windowState() & ~Qt::WindowMinimized);
            window.raise();
            window.activateWindow();
        });
        return QApplication::exec();
    }
    awaitCompleteFrame(call, window);
    if (call.has(firstFrameOption)) {
        call.out << "first frame with a peak of " << peakMemoryKibibytes() << " KiB" << std::endl;
    }
    if (call.has(screenshotOption)) {
        saveScreenshot(window, call.valueOf(screenshotOption));
    }
    return Done;
}

}  // namespace

Command windowCommand() {
    return {"",
            "[FILE...]",
            "Open neural-network models in a window",
            {graphOption, selectOption, groupsOption, directionOption, themeOption, inputOption, dimOption,
             profileOption, compareOption, formatOption, newWindowOption, screenshotOption, firstFrameOption},
            showWindow};
}

}  // namespace netloupe::cli
