#include "app/window/awaited_frame.h"

#include <QEventLoop>
#include <QTimer>

#include "app/render/qt_paths.h"
#include "app/window/panels/details_panel.h"
#include "app/window/tabs/compare_view.h"
#include "core/text/display_text.h"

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

/// Calls back just before the widget's window paints what has changed.
class RepaintWatcher : public QObject {
public:
    RepaintWatcher(const QWidget& widget, std::function<void()> onRepaint) : onRepaint_(std::move(onRepaint)) {
        widget.window()->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::UpdateRequest) {
            onRepaint_();
        }
        return false;
    }

private:
    std::function<void()> onRepaint_;
};

}  // namespace

void awaitFrame(const MainWindow& window, FrameStage stage) {
    ModelView& view = *window.currentView();
    QEventLoop loop;
    std::optional<std::string> failure;
    const auto fail = [&](const QString& path, const QString& explanation) {
        failure = failure.value_or(printable(pathFromQt(path)) + ": " + explanation.toStdString());
        loop.quit();
    };
    for (ModelView* side : window.findChildren<ModelView*>()) {
        const auto failSide = [&fail, path = side->path()](const QString& explanation) { fail(path, explanation); };
        if (!side->reloadProblem().isEmpty()) {
            failSide(side->reloadProblem());
        }
        QObject::connect(side, &ModelView::failed, &loop, failSide);
        QObject::connect(side, &QObject::destroyed, &loop, [failSide] { failSide("cancelled"); });
        QObject::connect(&side->document(), &Document::analysisFailed, &loop, failSide);
        QObject::connect(&side->document(), &Document::profileFailed, &loop, fail);
        QObject::connect(&side->document().overlays(), &Overlays::failed, &loop, failSide);
    }
    if (const CompareView* comparison = window.currentComparison()) {
        QObject::connect(comparison, &CompareView::failed, &loop,
                         [&](const QString& explanation) { fail(view.path(), explanation); });
    }

    // The last job to finish need not repaint the canvas by itself.
    QTimer poll;
    poll.callOnTimeout([&] {
        if (view.hasGraph() && isReached(window, stage)) {
            view.canvas().viewport()->update();
        }
    });
    poll.start(2);
    bool isOnScreen = false;
    const auto quitIfReached = [&] {
        if (isOnScreen && isReached(window, stage)) {
            loop.quit();
        }
    };
    QObject::connect(&view.canvas(), &Canvas::painted, &loop, [&] {
        isOnScreen = true;
        quitIfReached();
    });
    const RepaintWatcher watcher(window, quitIfReached);
    if (!failure) {
        loop.exec();
    }
    if (failure) {
        throw Error(*failure);
    }
}

}  // namespace netloupe
