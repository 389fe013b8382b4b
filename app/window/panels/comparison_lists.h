#pragma once

#include <QTabWidget>

#include "app/render/comparison_results.h"

class QLabel;

namespace netloupe {

class ListingView;
class PairCharts;
class SortedTable;

/// What differs between two models, with a tab for each viewpoint, and a line that sums up the changes.
class ComparisonLists : public QTabWidget {
    Q_OBJECT

public:
    ComparisonLists();

    /// Empties the tables, and says this in place of the summary.
    void showNotice(const QString& text);
    void showResults(ComparisonResultsPtr results);
    Viewpoint viewpoint() const;
    void setViewpoint(Viewpoint viewpoint);
    /// Selects the rows about that place, without a signal.
    void showPlace(const Place& place, std::size_t side);
    /// Within the table on show.
    void step(int rows);
    bool isUpToDate() const;

signals:
    void chosen(const netloupe::PlacePair& places);
    void recordingWanted(std::size_t side);

private:
    void makeExactTables();
    void showSummaryAsWarning(bool isWarning);

    ComparisonResultsPtr results_;
    QLabel* summary_;
    SortedTable* changes_ = nullptr;
    SortedTable* weights_ = nullptr;
    ListingView* drift_;
    ListingView* layers_;
    ListingView* activations_;
    PairCharts* charts_;
};

}  // namespace netloupe
