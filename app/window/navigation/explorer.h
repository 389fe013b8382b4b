#pragma once

#include "app/render/scene_maker.h"
#include "app/window/canvas/canvas.h"
#include "app/window/navigation/history.h"
#include "app/window/widgets/job.h"
#include "core/analysis/findings.h"
#include "core/analysis/tracing.h"

namespace netloupe {

/// Where the user is in a model, and every way of moving: which scene the canvas has, what is selected or traced,
/// and the way back.
class Explorer : public QObject {
    Q_OBJECT

public:
    Explorer(Canvas& canvas, std::shared_ptr<const SceneMaker> maker, const ViewOptions& options, Grouping grouping,
             QObject* parent);

    Canvas& canvas() const { return canvas_; }
    const std::shared_ptr<const SceneMaker>& maker() const { return maker_; }
    const ModelPtr& model() const { return model_; }
    const FindingsPtr& findings() const { return findings_; }
    /// Null until the first is laid out.
    const ScenePtr& scene() const { return canvas_.scene(); }
    const Place& selection() const { return selection_; }
    bool hasSelection() const { return selection_.node != noNode || selection_.value != noValue; }
    bool canTrace() const { return hasSelection() && scene()->members.areConnected(); }
    /// The root unless a group is selected.
    GroupId selectedGroup() const { return selectedGroup_; }
    /// That, or else the innermost group around the selection.
    GroupId groupAtSelection() const {
        return scene()->groups && hasSelection() ? scene()->groups->groupOf(selection_) : selectedGroup_;
    }
    bool isBusy() const { return layoutJob_.isRunning() || traceJob_.isRunning() || reloadJob_.isRunning(); }
    bool canGoBack() const { return history_.canGoBack(); }
    bool canGoForward() const { return history_.canGoForward(); }
    /// Null unless something is traced.
    const std::shared_ptr<const Trace>& currentTrace() const { return trace_; }
    /// What is traced or singled out; empty if nothing is.
    const QString& focusNote() const { return focusNote_; }

    void start(FindingsPtr findings, const Place& place);
    /// Takes a newer version of the model, keeping the view, the open groups and the selection where it can.
    void replaceModel(const FindingsPtr& findings);
    /// Newer findings about the same model.
    void setFindings(FindingsPtr findings);
    void setOptions(const ViewOptions& options);
    void setGrouping(Grouping grouping);
    void cancel();

    void select(const Hit& hit);
    /// Selects a node or value and brings it into sight, or shows a graph.
    void goTo(const Place& place);
    void goTo(GroupId group);
    void goBack() { returnTo(history_.back(here())); }
    void goForward() { returnTo(history_.forward(here())); }
    void step(Heading heading);
    /// Opens or closes the selected group, or enters the selected node's graph.
    void enter();
    void leave();
    void toggle(GroupId group);
    void setOpenGroups(const OpenGroups& open);

    void trace(Flow flow);
    /// Adds the nodes of a box to the highlighted ones, or takes them out again.
    void pickOut(Index box);
    void showNeighbourhood(int steps);
    /// Ends the neighbourhood or the trace, or else the selection.
    void clearFocus();

signals:
    void changed();
    void sceneChanged();
    void selectionChanged();
    void failed(const QString& explanation);

private:
    History::Stop here() const { return {scene(), canvas_.view(), selection_, selectedGroup_}; }
    void request(const SceneRequest& wanted, std::function<void(ScenePtr)> done);
    void show(ScenePtr scene, std::optional<Viewport> view);
    /// Changes the scene, with what is selected or else in the middle staying where it is.
    void rearrange(const SceneRequest& wanted);
    void setSelection(const Place& place, GroupId group, Index box);
    void reselect();
    void remember();
    void returnTo(const std::optional<History::Stop>& stop);
    void updateHighlight();

    Canvas& canvas_;
    std::shared_ptr<const SceneMaker> maker_;
    ViewOptions options_;
    Grouping grouping_;
    ModelPtr model_;
    FindingsPtr findings_;
    Place selection_;
    GroupId selectedGroup_ = rootGroup;
    std::shared_ptr<const Trace> trace_;
    QString traceNote_;
    QString focusNote_;
    History history_;
    Job layoutJob_;
    Job traceJob_;
    Job reloadJob_;
};

}  // namespace netloupe
