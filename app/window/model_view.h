#pragma once

#include <QStackedWidget>

#include "app/canvas/canvas.h"
#include "app/paint/scene_maker.h"
#include "app/widgets/job.h"

namespace netloupe {

class DetailsPanel;
class NoticePage;
struct Format;

struct OpenRequest {
    QString path;
    /// Null to detect it.
    const Format* format = nullptr;
    /// Names or @INDEX, as on the command line.
    std::optional<std::string> graph;
    std::optional<std::string> node;
};

/// One tab: a model, the graph of it that is on show, and what is selected there.
class ModelView : public QStackedWidget {
    Q_OBJECT

public:
    ModelView(OpenRequest request, const ViewOptions& options, std::shared_ptr<const SceneMaker> maker,
              QWidget* parent = nullptr);

    const QString& path() const { return request_.path; }
    QString fileName() const;
    /// Null until it is loaded.
    const ModelPtr& model() const { return model_; }
    Canvas& canvas() const { return *canvas_; }
    DetailsPanel& details() const { return *details_; }
    const Place& selection() const { return selection_; }
    bool hasGraph() const { return canvas_->scene() != nullptr; }
    /// Nothing is being loaded, laid out or written for the panel.
    bool isSettled() const;

    void setOptions(const ViewOptions& options);
    void setTheme(const Theme& theme);
    /// Selects a node or value and brings it into sight, or shows a graph.
    void goTo(const Place& place);

signals:
    /// What the window's title, status and actions depend on.
    void stateChanged();
    void failed(const QString& explanation);
    void closeRequested();

private:
    void load();
    void fail(const QString& explanation);
    void layOut(GraphId graph, const std::function<void(ScenePtr)>& done);
    void select(const Place& place, Index box);

    OpenRequest request_;
    ViewOptions options_;
    std::shared_ptr<const SceneMaker> maker_;
    NoticePage* notice_;
    Canvas* canvas_;
    DetailsPanel* details_;
    ModelPtr model_;
    Place selection_;
    Job job_;
};

}  // namespace netloupe
