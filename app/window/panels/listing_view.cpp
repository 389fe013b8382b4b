#include "app/window/panels/listing_view.h"

#include <QSplitter>
#include <QVBoxLayout>
#include <algorithm>

#include "app/render/qt_types.h"
#include "app/window/widgets/layouts.h"
#include "app/window/widgets/plain_label.h"
#include "app/window/widgets/plot_view.h"
#include "app/window/widgets/sorted_table.h"

namespace netloupe {
namespace {

QString summaryMarkup(const LabelledTexts& summary) {
    QStringList parts;
    for (const auto& [label, text] : summary) {
        parts.append("<b>" + toQt(label).toHtmlEscaped().replace(' ', "&nbsp;") + "</b>&nbsp;" +
                     toQt(shortened(text, 240)).toHtmlEscaped());
    }
    return parts.join(" &nbsp;·&nbsp; ");
}

}  // namespace

ListingView::ListingView(const QString& name)
    : summary_(plainLabel()), top_(new QHBoxLayout), plot_(new PlotView(tr("Plot of %1").arg(name))) {
    setAccessibleName(name);
    setAttribute(Qt::WA_StyledBackground);
    summary_->setTextFormat(Qt::RichText);
    summary_->setWordWrap(true);
    summary_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    summary_->setMinimumWidth(1);
    columns_ = splitterOf(Qt::Horizontal, {plot_});
    top_->setContentsMargins(10, 6, 8, 0);
    top_->addWidget(summary_, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(top_);
    layout->addWidget(columns_, 1);
    connect(plot_, &PlotView::pointChosen, this,
            [this](std::size_t point) { emit chosen(listing_.plotPlaces[point]); });
    showListing({});
}

void ListingView::addControl(QWidget* control) {
    top_->addWidget(control, 0, Qt::AlignTop);
}

void ListingView::addCharts(QWidget* charts) {
    columns_->addWidget(charts);
}

void ListingView::makeTable() {
    std::vector<SortedTable::Column> columns;
    for (std::size_t column = 0; column < listing_.columns.size(); ++column) {
        const QString title = toQt(shortened(listing_.columns[column], 40));
        SortedTable::Column shown{title, fontMetrics().horizontalAdvance(title) + 28,
                                  [this, column](std::size_t row) { return listing_.rows[row].cells[column].text; }};
        if (column >= listing_.firstNumber) {
            shown.number = [this, column](std::size_t row) { return listing_.rows[row].cells[column].number; };
            shown.alignsLeft = false;
        }
        shown.maxWidth = column == 0 ? 250 : 170;
        columns.push_back(std::move(shown));
    }
    columns.push_back({{}, 0, [](std::size_t) { return std::string(); }});
    const bool hadFocus = table_ != nullptr && table_->hasFocus();
    delete table_;
    table_ = new SortedTable(accessibleName(), std::move(columns));
    columns_->insertWidget(0, table_);
    columns_->setSizes({900, 380, 380});
    setFocusProxy(table_);
    if (hadFocus) {
        table_->setFocus();
    }
    connect(table_, &SortedTable::chosen, this, [this](std::size_t row) {
        const PlacePair places = listing_.rows[row].places;
        emit rowChosen(row);
        emit chosen(places);
    });
    connect(table_, &SortedTable::rowActivated, this, &ListingView::rowActivated);
}

void ListingView::showListing(Listing listing) {
    const bool keepsTable = table_ != nullptr && (listing.columns.empty() || listing.columns == listing_.columns);
    if (table_ != nullptr) {
        table_->setRowCount(0);
    }
    if (keepsTable) {
        listing.columns = listing_.columns;
    }
    listing_ = std::move(listing);
    summary_->setText(summaryMarkup(listing_.summary));
    plot_->setPlot(listing_.plot);
    plot_->setVisible(!listing_.plot.values.empty());
    if (!keepsTable) {
        makeTable();
    }
    table_->setRowCount(listing_.rows.size());
}

void ListingView::showNotice(const QString& text) {
    showListing({});
    summary_->setText(text.toHtmlEscaped());
}

std::optional<std::size_t> ListingView::showPlace(const Place& place, std::size_t side) {
    const auto positionIn = [](const auto& items, auto fits) -> std::optional<std::size_t> {
        const auto found = std::ranges::find_if(items, fits);
        return found != items.end() ? std::optional(found - items.begin()) : std::nullopt;
    };
    plot_->setCurrent(positionIn(listing_.plotPlaces, [&](const PlacePair& places) { return places[side] == place; }));
    const std::optional<std::size_t> row =
        positionIn(listing_.rows, [&](const Listing::Row& one) { return one.places[side] == place; });
    table_->showRow(row);
    return row;
}

void ListingView::step(int rows) {
    table_->step(rows);
}

}  // namespace netloupe
