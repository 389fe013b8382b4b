#pragma once

#include <QWidget>

#include "core/pages/listing.h"

class QHBoxLayout;
class QLabel;
class QSplitter;

namespace netloupe {

class PlotView;
class SortedTable;

/// A listing's summary, above its table and its plot.
class ListingView : public QWidget {
    Q_OBJECT

public:
    explicit ListingView(const QString& name);

    /// Beside the summary.
    void addControl(QWidget* control);
    /// Beside the table.
    void addCharts(QWidget* charts);

    void showListing(Listing listing);
    /// In place of a listing.
    void showNotice(const QString& text);
    const Listing& listing() const { return listing_; }
    /// Selects the row and the point of that place, without a signal. Returns the row.
    std::optional<std::size_t> showPlace(const Place& place, std::size_t side);
    void step(int rows);

signals:
    void chosen(const netloupe::PlacePair& places);
    void rowChosen(std::size_t row);
    void rowActivated(std::size_t row);

private:
    void makeTable();

    Listing listing_;
    QLabel* summary_;
    QHBoxLayout* top_;
    QSplitter* columns_;
    SortedTable* table_ = nullptr;
    PlotView* plot_;
};

}  // namespace netloupe
