#include "app/window/panels/comparison_lists.h"

#include <QPushButton>
#include <QStyle>
#include <algorithm>
#include <iterator>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/render/qt_types.h"
#include "app/window/panels/listing_view.h"
#include "app/window/panels/pair_charts.h"
#include "app/window/widgets/escaping.h"
#include "app/window/widgets/plain_label.h"
#include "app/window/widgets/sorted_table.h"
#include "core/pages/change_rows.h"

namespace netloupe {
namespace {

std::vector<SortedTable::Column> columnsOf(std::span<const std::string_view> titles, const std::vector<int>& widths,
                                           const std::function<Listing::Row(std::size_t)>& rowAt) {
    std::vector<SortedTable::Column> columns;
    for (std::size_t column = 0; column < titles.size(); ++column) {
        columns.push_back(
            {toQt(titles[column]), widths[column], [=](std::size_t row) { return rowAt(row).cells[column].text; }});
    }
    return columns;
}

}  // namespace

ComparisonLists::ComparisonLists()
    : summary_(plainLabel({}, "faint")),
      drift_(new ListingView(tr("Drift"))),
      layers_(new ListingView(tr("Layers"))),
      activations_(new ListingView(tr("Activations"))),
      charts_(new PairCharts) {
    setDocumentMode(true);
    makeExactTables();
    addTab(layers_, tr("Layers"));
    addTab(activations_, tr("Activations"));
    addTab(changes_, tr("Changes"));
    addTab(weights_, tr("Weights"));
    addTab(drift_, tr("Drift"));
    setCurrentWidget(changes_);
    layers_->addCharts(charts_);
    for (const std::size_t side : {0, 1}) {
        auto* load = new QPushButton(side == 0 ? tr("Load the First's…") : tr("Load the Second's…"));
        activations_->addControl(load);
        connect(load, &QPushButton::clicked, this, [this, side] { emit recordingWanted(side); });
    }
    for (const ListingView* list : {drift_, layers_, activations_}) {
        connect(list, &ListingView::chosen, this, &ComparisonLists::chosen);
    }
    summary_->setAccessibleName(tr("Summary"));
    summary_->setContentsMargins(0, 0, 10, 6);
    setCornerWidget(summary_);
}

void ComparisonLists::makeExactTables() {
    const auto change = [this](std::size_t row) { return changeRow(*results_->nodes, row); };
    const auto weight = [this](std::size_t row) { return changedWeightRow(*results_->nodes, row); };
    changes_ = new SortedTable(tr("Changes"), columnsOf(changeColumns, {90, 300, 170, 200}, change));
    std::vector<SortedTable::Column> columns = columnsOf(changedWeightColumns, {300, 230, 120, 120, 120, 100}, weight);
    for (const std::size_t figure : {2, 3, 4}) {
        columns[figure].number = [=](std::size_t row) { return weight(row).cells[figure].number; };
        columns[figure].alignsLeft = false;
    }
    weights_ = new SortedTable(tr("Changed weights"), std::move(columns));
    connect(changes_, &SortedTable::chosen, this, [=, this](std::size_t row) { emit chosen(change(row).places); });
    connect(weights_, &SortedTable::chosen, this, [=, this](std::size_t row) { emit chosen(weight(row).places); });
}

void ComparisonLists::showNotice(const QString& text) {
    changes_->setRowCount(0);
    weights_->setRowCount(0);
    for (ListingView* list : {drift_, layers_, activations_}) {
        list->showNotice({});
    }
    charts_->showPair(nullptr, nullptr);
    summary_->setText(text);
    showSummaryAsWarning(false);
}

void ComparisonLists::showSummaryAsWarning(bool isWarning) {
    summary_->setProperty("role", isWarning ? "warning" : "faint");
    style()->unpolish(summary_);
    style()->polish(summary_);
}

void ComparisonLists::showResults(ComparisonResultsPtr results) {
    results_ = std::move(results);
    drift_->showListing(results_->drift);
    layers_->showListing(results_->weights);
    activations_->showListing(results_->activations);
    if (results_->activations.columns.empty()) {
        activations_->showNotice(tr("Load what a runtime recorded for each of the two models, on the same input."));
    }
    charts_->showPair(results_->layers, results_->weights.ranked > 0 ? results_->weights.entries[0] : nullptr);
    setTabVisible(indexOf(layers_), results_->layers != nullptr);
    setTabVisible(indexOf(activations_), results_->layers != nullptr);
    changes_->setRowCount(results_->nodes->changes.size());
    weights_->setRowCount(results_->nodes->weights.size());
    summary_->setText(toQt(results_->nodes->summary()));
    showSummaryAsWarning(!results_->nodes->isComplete());

    std::vector<std::string> lines = results_->nodes->gaps;
    std::ranges::move(results_->nodes->notes(), std::back_inserter(lines));
    summary_->setToolTip(plainTooltip(toQt(fmt::format("{}", fmt::join(lines, "\n")))));
}

Viewpoint ComparisonLists::viewpoint() const {
    if (currentWidget() == layers_ || currentWidget() == activations_) {
        return currentWidget() == layers_ ? Viewpoint::Layers : Viewpoint::Activations;
    }
    return currentWidget() == drift_ ? Viewpoint::Drift : Viewpoint::Nodes;
}

void ComparisonLists::setViewpoint(Viewpoint viewpoint) {
    QWidget* exact = results_->nodes->changes.empty() && !results_->nodes->weights.empty() ? weights_ : changes_;
    setCurrentWidget(std::array<QWidget*, 4>{exact, drift_, layers_, activations_}[netloupe::indexOf(viewpoint)]);
}

bool ComparisonLists::isUpToDate() const {
    return charts_->isUpToDate();
}

void ComparisonLists::showPlace(const Place& place, std::size_t side) {
    if (const LayerComparison* pairs = results_->layers.get()) {
        const LayerComparison::Entry* entry = pairs->entryAt(place, side);
        const Place main = entry != nullptr ? *pairs->placeOf(*entry, side) : place;
        layers_->showPlace(main, side);
        activations_->showPlace(main, side);
        charts_->showPair(results_->layers, entry);
    }
    drift_->showPlace(place, side);
    const auto found = std::ranges::find_if(results_->nodes->changes,
                                            [&](const Change& change) { return change.places[side] == place; });
    changes_->showRow(found != results_->nodes->changes.end() ? std::optional(found - results_->nodes->changes.begin())
                                                              : std::nullopt);
}

void ComparisonLists::step(int rows) {
    if (auto* list = qobject_cast<ListingView*>(currentWidget())) {
        list->step(rows);
    } else {
        (currentWidget() == weights_ ? weights_ : changes_)->step(rows);
    }
}

}  // namespace netloupe
