#pragma once

#include <QObject>

#include "app/window/widgets/job.h"
#include "core/analysis/tracing.h"
#include "core/layout/buckets.h"

namespace netloupe {

class Explorer;

/// The nodes that stand out on the canvas, because they have been traced or picked. They stay while the scene changes.
class Highlighter : public QObject {
    Q_OBJECT

public:
    Highlighter(Explorer& explorer, QObject* parent);

    /// Null unless something is highlighted.
    const std::shared_ptr<const Trace>& currentTrace() const { return trace_; }
    /// What is highlighted or singled out; empty if nothing is.
    const QString& focusNote() const { return focusNote_; }
    bool isBusy() const { return job_.isRunning(); }

    /// From the selection.
    void trace(Flow flow);
    /// Adds the nodes of a box to the highlighted ones, or takes them out again.
    void togglePicked(Index box);
    /// Ends the neighbourhood or the highlight, or else the selection.
    void clearFocus();
    void cancel();

signals:
    void changed();
    void failed(const QString& explanation);

private:
    void followScene();
    void showTrace();

    Explorer& explorer_;
    /// The one that the trace is of.
    ModelPtr model_;
    std::shared_ptr<const Trace> trace_;
    QString traceNote_;
    QString focusNote_;
    Job job_;
};

}  // namespace netloupe
