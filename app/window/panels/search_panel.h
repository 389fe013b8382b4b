#pragma once

#include <QWidget>

#include "app/window/widgets/job.h"
#include "core/analysis/shapes/shapes.h"
#include "core/model/model.h"

class QLabel;
class QLineEdit;
class QListView;
class QStackedWidget;
class QToolButton;

namespace netloupe {

class Explorer;
class SearchIndex;
class SearchResults;
struct SearchHit;

/// Searches all graphs as the user types.
class SearchPanel : public QWidget {
    Q_OBJECT

public:
    explicit SearchPanel(Explorer& explorer);

    /// Takes the place of the results while there is no query.
    void setIdleWidget(QWidget* widget);

    /// Shows the panel, ready for typing.
    void begin(const QString& query = {});
    void clear();
    bool isUpToDate() const { return !indexJob_.isRunning() && !queryJob_.isRunning(); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void followScene();
    void search();
    void showResults(std::vector<SearchHit> places);
    void choose(int row);

    Explorer& explorer_;
    QLineEdit* field_;
    QToolButton* expressions_;
    QLabel* summary_;
    QStackedWidget* pages_;
    QListView* list_;
    SearchResults* results_;
    ModelPtr model_;
    ShapesPtr shapes_;
    /// The graph whose layers are searched too: the last that was shown as layers.
    std::optional<GraphId> layered_;
    /// The graph whose layers are indexed with their precisions.
    std::optional<GraphId> precise_;
    std::shared_ptr<const SearchIndex> index_;
    QString previousQuery_;
    /// What to do once the results are there.
    bool goesToFirst_ = false;
    bool goesToExactName_ = false;
    int chosenRow_ = -1;
    Job indexJob_;
    Job queryJob_;
};

}  // namespace netloupe
