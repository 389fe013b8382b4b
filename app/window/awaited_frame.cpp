#include "app/window/awaited_frame.h"

#include <QEventLoop>
#include <QTimer>

#include "app/window/panels/details_panel.h"
#include "app/window/tabs/compare_view.h"

namespace netloupe {
namespace {

bool isReached(const MainWindow& window, FrameStage stage) {
    const ModelView* view = window.currentView();
    if (view == nullptr) {
        return false;
    }
    if (stage == FrameStage::First) {
        return view->hasGraph() && view->details().isUpToDate() && view->canvas().isUpToDate();
    }
    const CompareView* comparison = window.currentComparison();
    return comparison != nullptr ? comparison->isSettled() : view->isSettled();
}

}  // namespace

void awaitFrame(const MainWindow& window, FrameStage stage) {
    ModelView& view = *window.currentView();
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
        if (view.hasGraph() && isReached(window, stage)) {
            view.canvas().viewport()->update();
        }
    });
    poll.start(2);
    QObject::connect(&view.canvas(), &Canvas::painted, &loop, [&] {
        if (isReached(window, stage)) {
            loop.quit();
        }
    });
    loop.exec();
    if (failure) {
        throw Error(failure->toStdString());
    }
}

}  // namespace netloupe
