#pragma once

#include "app/render/scene_maker.h"
#include "app/window/canvas/canvas.h"
#include "app/window/navigation/history.h"
#include "app/window/widgets/job.h"
#include "core/analysis/findings.h"

namespace netloupe {

class Document;
struct Attachments;
struct Reloaded;

/// Where the user is in a document: which scene the canvas has, what is selected, and the way back.
class Explorer : public QObject {
    Q_OBJECT

public:
    Explorer(Document& document, Canvas& canvas, std::shared_ptr<const SceneMaker> maker, const ViewOptions& options,
             QObject* parent);

    Canvas& canvas() const { return canvas_; }
    const std::shared_ptr<const SceneMaker>& maker() const { return maker_; }
    /// Of the version on show. After a reload they lag behind the document's, until the new version is laid out.
    const FindingsPtr& findings() const { return findings_; }
    ModelPtr model() const { return findings_ ? findings_->model : nullptr; }
    const Attachments& attachments() const;
    /// Null until the first is laid out.
    const ScenePtr& scene() const { return canvas_.scene(); }

    const Place& selection() const { return selection_; }
    bool hasSelection() const { return selection_.node != noNode || selection_.value != noValue; }
    bool canTrace() const { return hasSelection() && scene()->members.areConnected(); }
    /// The root unless a group is selected.
    GroupId selectedGroup() const { return selectedGroup_; }
    /// The selected box, if it stands for more than the selected node or value: a layer of several, or a bundle.
    const Box* selectedWhole() const;
    /// The selected group, or else the innermost group around the selection.
    GroupId groupAtSelection() const;

    bool isBusy() const { return layoutJob_.isRunning() || reloadJob_.isRunning(); }
    bool canGoBack() const { return (pendingMove_ ? pendingMove_->history : history_).canGoBack(); }
    bool canGoForward() const { return (pendingMove_ ? pendingMove_->history : history_).canGoForward(); }

    void setOptions(const ViewOptions& options);
    void setGrouping(Grouping grouping);
    /// From layers to operators or back, with the same selection and at the same place.
    void switchDetail();
    /// Shows layers, however small the graph, unless the user has chosen the level.
    void preferLayers();
    void toggle(GroupId group);
    void toggle(LayerId layer);
    void setOpenGroups(const OpenGroups& open);
    /// Gives up the layout that is under way.
    void cancel();

    void select(const Hit& hit);
    /// Selects a node or value and brings it into sight, or shows a graph.
    void goTo(const Place& place);
    void goTo(GroupId group);
    void goBack() { moveInHistory(&History::back); }
    void goForward() { moveInHistory(&History::forward); }
    void showNeighbourhood(int steps);
    void leaveNeighbourhood();

signals:
    void changed();
    void sceneChanged();
    void selectionChanged();
    void findingsChanged();
    void failed(const QString& explanation);

private:
    /// Back or Forward, while its scene is being laid out. The history changes only on arrival, so it can be cancelled.
    struct HistoryMove {
        History history;
        History::Entry destination;
    };

    void start(const Place& place);
    void followReload();
    void showReloaded(const Reloaded& reloaded, FindingsPtr findings);
    void followOverlays();

    /// Of a whole graph, with its groups as they start out.
    SceneRequest freshRequest(GraphId graph) const;
    /// With the current options and shapes.
    void request(SceneRequest wanted, std::function<void(const ScenePtr&)> done);
    void layOut(const SceneRequest& wanted, std::function<void(const ScenePtr&)> done);
    void cancelLayout();
    void show(const ScenePtr& scene, std::optional<Viewport> view);
    std::optional<Viewport> viewContinuedIn(const Scene& next) const;
    /// Changes the scene, with what is selected or else in the middle staying where it is.
    void rearrange(const SceneRequest& wanted);
    /// Lays the scene out again if the options or the shapes have moved on.
    void relayoutIfStale();

    void setSelection(const Place& place, GroupId group, Index box);
    void reselect();
    /// The layer that the node is drawn as a part of, if it is selected as a whole; else noLayer.
    LayerId selectedLayerAround(const Place& place) const;
    void revealSelection();

    History::Entry currentEntry() const { return {*scene(), canvas_.view(), selection_, selectedGroup_}; }
    void addToHistory();
    void moveInHistory(std::optional<History::Entry> (History::*step)(History::Entry));
    void finishMove(const HistoryMove& pending, const ScenePtr& scene);

    Document& document_;
    Canvas& canvas_;
    std::shared_ptr<const SceneMaker> maker_;
    ViewOptions options_;
    Grouping grouping_;
    Detail detail_;
    FindingsPtr findings_;
    Place selection_;
    GroupId selectedGroup_ = rootGroup;
    History history_;
    std::optional<HistoryMove> pendingMove_;
    Job layoutJob_;
    Job reloadJob_;
};

}  // namespace netloupe
