#pragma once

#include <QTabWidget>

#include "core/analysis/diff/comparison.h"

class QLabel;

namespace netloupe {

class SortedTable;

/// What differs between two models: a table of changes, one of weights, and a line that sums them up.
class ComparisonLists : public QTabWidget {
    Q_OBJECT

public:
    /// In the first model and in the second.
    using Places = std::array<std::optional<Place>, 2>;

    ComparisonLists();

    /// Empties the tables, and says this in place of the summary.
    void showNotice(const QString& text);
    void showComparison(std::shared_ptr<const Comparison> comparison);
    /// Selects the change at that place, if there is one, without a signal.
    void showChangeAt(const Place& place, std::size_t side);
    /// Within the table on show.
    void step(int rows);

signals:
    void chosen(const netloupe::ComparisonLists::Places& places);

private:
    void showSummaryAsWarning(bool isWarning);

    std::shared_ptr<const Comparison> comparison_;
    QLabel* summary_;
    SortedTable* changes_ = nullptr;
    SortedTable* weights_ = nullptr;
};

}  // namespace netloupe
