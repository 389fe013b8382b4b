#pragma once

#include <QStackedWidget>

#include "app/window/document/analyst.h"
#include "app/window/document/change_watcher.h"
#include "app/window/navigation/explorer.h"
#include "app/window/settings/preferences.h"

class QSplitter;

namespace netloupe {

class DetailsPanel;
class NoticePage;
class SearchPanel;
class LowerPanel;
struct Format;

struct OpenRequest {
    QString path;
    /// Null to detect it.
    const Format* format = nullptr;
    /// Names or @INDEX, as on the command line.
    std::optional<std::string> graph;
    std::optional<std::string> node;
    Grouping grouping;
    InputSizes sizes;
    /// A runtime's trace, or empty.
    QString profile;
};

/// One tab: loads a model, and arranges the canvas and the panels around it.
class ModelView : public QStackedWidget {
    Q_OBJECT

public:
    ModelView(OpenRequest request, const Preferences& preferences, const Theme& theme,
              std::shared_ptr<const SceneMaker> maker, QWidget* parent = nullptr);

    const QString& path() const { return request_.path; }
    QString fileName() const;
    /// Null until it is loaded.
    const ModelPtr& model() const { return explorer_->model(); }
    Explorer& explorer() const { return *explorer_; }
    const std::shared_ptr<const SceneMaker>& maker() const { return maker_; }
    Analyst& analyst() const { return *analyst_; }
    Canvas& canvas() const { return *canvas_; }
    DetailsPanel& details() const { return *details_; }
    SearchPanel& search() const { return *search_; }
    LowerPanel& lowerPanel() const { return *lowerPanel_; }
    bool hasGraph() const { return canvas_->scene() != nullptr; }
    /// Nothing is being loaded, laid out, analysed, searched for or written for a panel.
    bool isSettled() const;
    /// Why the file could not be read again, while its last version stays on show.
    const QString& reloadProblem() const { return reloadProblem_; }

    void apply(const Preferences& preferences, const Theme& theme);
    void reload();
    /// For half a tab: the panels stay closed until they are asked for.
    void setCompact();
    /// What colours the boxes while no cost does.
    void setMarks(Tinter marks);
    /// Steps out of whatever has been opened or chosen last.
    void escape();

signals:
    /// What the window's title, status and actions depend on.
    void stateChanged();
    void opened();
    void failed(const QString& explanation);
    void closeRequested();
    void detailsResized(int width);

private:
    void arrangePanels();
    void fail(const QString& explanation);
    void handleClick(const Hit& hit);
    void showScene();
    void showSelection();
    void showFindings();

    OpenRequest request_;
    std::shared_ptr<const SceneMaker> maker_;
    NoticePage* notice_;
    Canvas* canvas_;
    Explorer* explorer_;
    Analyst* analyst_;
    DetailsPanel* details_;
    SearchPanel* search_;
    LowerPanel* lowerPanel_;
    QSplitter* columns_;
    QString reloadProblem_;
    Tinter marks_;
    bool isCompact_ = false;
    std::optional<bool> showsDetails_;
    ChangeWatcher watcher_;
    Job job_;
};

}  // namespace netloupe
