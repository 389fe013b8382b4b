// Opens, reloads, compares and closes models in the real window. Its arguments are the minutes to go on for, and the
// models. tests/benchmarks/long_day.py measures its memory whenever it prints a line.
#include <QApplication>
#include <QDeadlineTimer>
#include <QScopeGuard>
#include <QTimer>

#include <fmt/format.h>

#include "app/cli/qt_application.h"
#include "app/window/main_window.h"
#include "app/window/tabs/compare_view.h"

namespace netloupe {
namespace {

void rest(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

template <class View>
void awaitSettled(const View& view) {
    do {
        rest(20);
    } while (!view.isSettled());
}

void pauseAndTell(const char* state) {
    rest(3000);
    fmt::print("{}\n", state);
    static_cast<void>(std::fflush(stdout));
    rest(300);
}

void workThrough(MainWindow& window, const QStringList& paths) {
    for (const QString& path : paths) {
        ModelView& view = *window.open({.path = path});
        awaitSettled(view);
        if (!view.hasGraph()) {
            throw Error("a model was not drawn");
        }
        for (int reload = 0; reload < 3; ++reload) {
            view.document().read();
            awaitSettled(view);
        }
        view.explorer().switchDetail();
        awaitSettled(view);
    }
    for (qsizetype second = 2; second < paths.size(); second += 2) {
        awaitSettled(*window.compare({.path = paths[second - 1]}, {.path = paths[second]}));
    }
    awaitSettled(*window.compare({.path = paths[0]}, {.path = paths[0]}));
    pauseAndTell("open");
    while (window.currentView() != nullptr) {
        window.closeView(window.currentView());
    }
    pauseAndTell("closed");
}

}  // namespace
}  // namespace netloupe

int main(int argc, char** argv) {
    using namespace netloupe;
    const QStringList words(argv + 1, argv + argc);
    if (words.size() < 2) {
        return 2;
    }
    const auto application = cli::startQt(cli::Screen::Display);
    const auto drain = qScopeGuard(Job::drainAll);
    MainWindow window({}, false);
    window.show();
    for (const QDeadlineTimer end(qRound64(words[0].toDouble() * 60'000)); !end.hasExpired();) {
        workThrough(window, words.sliced(1));
    }
}
