#pragma once

#include <QStackedWidget>

#include "app/window/document/document.h"
#include "app/window/navigation/explorer.h"
#include "app/window/navigation/highlighter.h"
#include "app/window/settings/preferences.h"

namespace netloupe {

class Banner;
class DetailsPanel;
class LowerPanel;
class NoticePage;
class SearchPanel;

/// One tab: arranges the views of a document, with the canvas in the middle.
class ModelView : public QStackedWidget {
    Q_OBJECT

public:
    ModelView(OpenRequest request, const Preferences& preferences, const Theme& theme,
              std::shared_ptr<const SceneMaker> maker, QWidget* parent);

    Document& document() const { return *document_; }
    Explorer& explorer() const { return *explorer_; }
    Highlighter& highlighter() const { return *highlighter_; }
    Canvas& canvas() const { return *canvas_; }
    DetailsPanel& details() const { return *details_; }
    SearchPanel& search() const { return *search_; }
    LowerPanel& lowerPanel() const { return *lowerPanel_; }

    const QString& path() const { return document_->request().path; }
    QString fileName() const { return document_->fileName(); }
    /// The version on show. Null until one is loaded.
    ModelPtr model() const { return explorer_->model(); }
    bool hasGraph() const { return canvas_->scene() != nullptr; }
    /// Nothing is being loaded, laid out, analysed, searched for or written for a panel.
    bool isSettled() const;
    /// Why the file could not be read again, while its last version stays on show.
    const QString& reloadProblem() const { return reloadProblem_; }

    void apply(const Preferences& preferences, const Theme& theme);
    /// For half a tab: the panels stay closed until they are asked for.
    void setCompact();
    /// Lists it below the graph, and colours the graph by it.
    void showTopic(Topic topic);
    /// Steps out of whatever has been opened or chosen last.
    void escape();

signals:
    /// What the window's title, status and actions depend on.
    void stateChanged();
    void opened();
    void failed(const QString& explanation);
    void closeRequested();
    /// From the list of a folder's models.
    void openRequested(const QString& path);
    void detailsResized(int width);

private:
    void arrangePanels(int detailsWidth);
    void connectDocument();
    void connectOverlays();
    void showLoaded(Topic topic);
    void connectCanvas();
    void showReading();
    void showLayingOut(const Place& start);
    void showFirstScene();
    void updateBanner();
    void followBanner();
    void fail(const QString& explanation);
    bool startsWithOutline() const;

    Document* document_;
    NoticePage* notice_;
    Banner* banner_;
    Canvas* canvas_;
    Explorer* explorer_;
    Highlighter* highlighter_;
    DetailsPanel* details_;
    SearchPanel* search_;
    LowerPanel* lowerPanel_;
    QString reloadProblem_;
    bool isCompact_ = false;
    std::optional<bool> showsDetails_;
};

}  // namespace netloupe
