#include <QApplication>
#include <QScopeGuard>

#include "app/cli/operands.h"
#include "app/cli/qt_application.h"
#include "app/cli/shared_options.h"
#include "app/files/overwrite_guard.h"
#include "app/render/qt_paths.h"
#include "app/render/qt_types.h"
#include "app/window/awaited_frame.h"
#include "app/window/document/early_reading.h"
#include "app/window/screenshot.h"
#include "app/window/single_window.h"
#include "core/platform/peak_memory.h"

namespace netloupe::cli {
namespace {

constexpr Option screenshotOption{"screenshot", "OUT.png", "save the window once the graph is drawn, and quit"};
constexpr Option newWindowOption{"new-window", "", "do not add tabs to a window that is already open"};
constexpr Option selectOption{"select", "NODE", "start with this node selected"};
constexpr Option compareOption{"compare", "", "show two files side by side, with what differs"};
constexpr Option reportWindowOption{"report-window", "", "print a line once the window is open, and go on"};
constexpr Option firstFrameOption{"report-first-frame", "", "print a line once the graph is drawn, and quit"};

/// `side` is 1 for the second of two models that are compared.
OpenRequest requestFor(const Invocation& call, const QString& path, std::size_t side = 0) {
    const std::vector<std::string> recordings = recordingPaths(call, call.has(compareOption) ? 2 : 1);
    const auto choice = [&](const Option& option) {
        return call.has(option) ? std::optional(call.valueOf(option)) : std::nullopt;
    };
    return {path,
            chosenFormat(call),
            choice(graphOption),
            choice(selectOption),
            groupingFrom(call),
            chosenSizes(call),
            pathToQt(call.valueOf(profileOption)),
            detailFrom(call),
            recordings.empty() ? QString() : pathToQt(recordings[side]),
            pathToQt(call.valueOf(nodeDataOption)),
            pathToQt(call.valueOf(supportedOption))};
}

/// Instead of leaving the window to the user.
bool quitsAfterOneFrame(const Invocation& call) {
    return call.has(screenshotOption) || call.has(firstFrameOption);
}

/// Reports what is wrong before any window appears.
void checkWindowArguments(const Invocation& call, const QStringList& paths) {
    for (const QString& path : paths) {
        refuseToOverwriteModelFile(pathFromQt(path), call.valueOf(screenshotOption));
    }
    if (call.has(compareOption) && paths.size() != 2) {
        throw UsageError("--compare takes two files");
    }
    if (quitsAfterOneFrame(call) && paths.size() != 1 && !call.has(compareOption)) {
        throw UsageError("--screenshot and --report-first-frame take one FILE");
    }
    if (!quitsAfterOneFrame(call) && !hasDisplay()) {
        const std::string command =
            call.has(compareOption) ? "diff A B -o comparison.html" : "export FILE -o model.html";
        throw Error("there is no display for a window. 'netloupe " + command +
                    "' needs none, and writes a page that any browser opens");
    }
    requestFor(call, {});
}

Preferences preferencesFor(const Invocation& call) {
    // A screenshot or a measurement must not depend on, or change, what the user has set.
    Preferences preferences = quitsAfterOneFrame(call) ? Preferences() : Preferences::load();
    preferences.view = viewOptionsFrom(call, preferences.view);
    if (call.has(themeOption)) {
        preferences.theme = toQt(call.valueOf(themeOption));
    }
    return preferences;
}

std::vector<OpenRequest> requestsFor(const Invocation& call, const QStringList& paths) {
    std::vector<OpenRequest> requests;
    for (const QString& path : paths) {
        requests.push_back(requestFor(call, path, call.has(compareOption) ? requests.size() : 0));
    }
    // The last one is shown first.
    if (!requests.empty()) {
        requests.back().earlyReading = std::make_shared<EarlyReading>(requests.back());
    }
    return requests;
}

void openTabs(MainWindow& window, const Invocation& call, std::vector<OpenRequest> requests) {
    if (call.has(compareOption)) {
        window.compare(requests[0], requests[1]);
    } else {
        std::ranges::for_each(requests, [&](const OpenRequest& request) { window.open(request); });
    }
}

int runUntilClosed(MainWindow& window) {
    FileReceiver receiver;
    QObject::connect(&receiver, &FileReceiver::received, &window, [&](const QStringList& more) {
        window.openAny(more);
        window.setWindowState(window.windowState() & ~Qt::WindowMinimized);
        window.raise();
        window.activateWindow();
    });
    return QApplication::exec();
}

int runForOneFrame(MainWindow& window, const Invocation& call) {
    awaitFrame(window, call.has(firstFrameOption) ? FrameStage::First : FrameStage::Settled);
    for (const ModelView* view : window.findChildren<ModelView*>()) {
        // The first frame does not wait for the second model.
        if (const FindingsPtr findings = view->document().findings()) {
            for (const Warning& warning : findings->warnings()) {
                warn(call, pathFromQt(view->path()), warning.message);
            }
        }
    }
    if (call.has(firstFrameOption)) {
        call.out << "first frame with a peak of " << peakMemoryKibibytes() << " KiB" << std::endl;
    }
    if (call.has(screenshotOption)) {
        saveScreenshot(window, call.valueOf(screenshotOption));
    }
    return Done;
}

int showWindow(const Invocation& call) {
    QStringList paths;
    for (const std::string& operand : call.arguments.operands) {
        paths.append(pathToQt(pathIn(operand)));
    }
    checkWindowArguments(call, paths);
    std::vector<OpenRequest> requests;
    const auto application =
        startQt(hasDisplay() ? Screen::Display : Screen::Offscreen, [&] { requests = requestsFor(call, paths); });
    // Options are for a window of their own.
    if (!paths.isEmpty() && call.arguments.options.empty() && handOver(paths)) {
        return Done;
    }
    const auto drain = qScopeGuard(Job::drainAll);
    MainWindow window(preferencesFor(call), !quitsAfterOneFrame(call),
                      [&](MainWindow& early) { openTabs(early, call, std::move(requests)); });
    window.show();
    if (call.has(reportWindowOption)) {
        call.out << "window open" << std::endl;
    }
    return quitsAfterOneFrame(call) ? runForOneFrame(window, call) : runUntilClosed(window);
}

}  // namespace

Command windowCommand() {
    return {"",
            "[FILE...]",
            "Open neural-network models in a window",
            {graphOption, selectOption, detailOption, groupsOption, directionOption, themeOption, inputOption,
             dimOption, profileOption, activationsOption, nodeDataOption, supportedOption, compareOption, formatOption,
             newWindowOption, screenshotOption, reportWindowOption, firstFrameOption},
            showWindow};
}

}  // namespace netloupe::cli
