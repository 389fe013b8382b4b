#include "app/window/panels/comparison_lists.h"

#include <QStyle>
#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "app/render/qt_types.h"
#include "app/window/widgets/escaping.h"
#include "app/window/widgets/plain_label.h"
#include "app/window/widgets/sorted_table.h"

namespace netloupe {

ComparisonLists::ComparisonLists() : summary_(plainLabel({}, "faint")) {
    const auto change = [this](std::size_t row) -> const Change& { return comparison_->changes[row]; };
    changes_ = new SortedTable(
        tr("Changes"),
        {{"change", 90, [=](std::size_t row) { return std::string(change(row).verb()); }},
         {"name", 300, [=, this](std::size_t row) { return comparison_->titleOf(change(row)).first; }},
         {"type", 170, [=, this](std::size_t row) { return comparison_->titleOf(change(row)).second; }},
         {"details", 200, [=](std::size_t row) { return fmt::format("{}", fmt::join(change(row).details, "; ")); }}});
    const auto weight = [this](std::size_t row) -> const WeightChange& { return comparison_->weights[row]; };
    const auto figure = [=](const char* title, std::optional<double> TensorDifference::*member, int digits) {
        return SortedTable::Column{
            title, 120,
            [=](std::size_t row) {
                return weight(row).*member ? fmt::format("{:.{}g}", *(weight(row).*member), digits) : "";
            },
            [=](std::size_t row) { return weight(row).*member; }};
    };
    weights_ = new SortedTable(tr("Changed weights"),
                               {{"name", 300, [=](std::size_t row) { return weight(row).names[1]; }},
                                {"stored as", 230, [=](std::size_t row) { return weight(row).storageText(); }},
                                figure("largest difference", &TensorDifference::largest, 4),
                                figure("RMSE", &TensorDifference::rootMeanSquare, 4),
                                figure("cosine", &TensorDifference::cosine, 7),
                                {"note", 100, [=](std::size_t row) { return weight(row).remark(); }}});
    connect(changes_, &SortedTable::chosen, this, [=, this](std::size_t row) { emit chosen(change(row).places); });
    connect(weights_, &SortedTable::chosen, this, [=, this](std::size_t row) {
        emit chosen({weight(row).places[0], weight(row).places[1]});
    });
    setDocumentMode(true);
    addTab(changes_, tr("Changes"));
    addTab(weights_, tr("Weights"));
    summary_->setAccessibleName(tr("Summary"));
    summary_->setContentsMargins(0, 0, 10, 6);
    setCornerWidget(summary_);
}

void ComparisonLists::showNotice(const QString& text) {
    changes_->setRowCount(0);
    weights_->setRowCount(0);
    summary_->setText(text);
    showSummaryAsWarning(false);
}

void ComparisonLists::showSummaryAsWarning(bool isWarning) {
    summary_->setProperty("role", isWarning ? "warning" : "faint");
    style()->unpolish(summary_);
    style()->polish(summary_);
}

void ComparisonLists::showComparison(std::shared_ptr<const Comparison> comparison) {
    comparison_ = std::move(comparison);
    changes_->setRowCount(comparison_->changes.size());
    weights_->setRowCount(comparison_->weights.size());
    summary_->setText(toQt(comparison_->summary()));
    showSummaryAsWarning(!comparison_->isComplete());

    std::vector<std::string> lines = comparison_->gaps;
    std::ranges::move(comparison_->notes(), std::back_inserter(lines));
    summary_->setToolTip(plainTooltip(toQt(fmt::format("{}", fmt::join(lines, "\n")))));
    if (comparison_->changes.empty() && !comparison_->weights.empty()) {
        setCurrentWidget(weights_);
    }
}

void ComparisonLists::showChangeAt(const Place& place, std::size_t side) {
    const auto found =
        std::ranges::find_if(comparison_->changes, [&](const Change& change) { return change.places[side] == place; });
    changes_->showRow(found != comparison_->changes.end() ? std::optional(found - comparison_->changes.begin())
                                                          : std::nullopt);
}

void ComparisonLists::step(int rows) {
    (weights_->isVisible() ? weights_ : changes_)->step(rows);
}

}  // namespace netloupe
