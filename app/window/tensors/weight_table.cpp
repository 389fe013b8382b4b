#include "app/window/tensors/weight_table.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <algorithm>
#include <functional>

#include "app/files/atomic_file.h"
#include "app/files/tensor_files.h"
#include "app/render/qt_types.h"
#include "app/reports/weights_csv.h"
#include "app/window/tensors/weight_table_columns.h"
#include "app/window/widgets/layouts.h"
#include "app/window/widgets/plain_label.h"
#include "app/window/widgets/saving.h"
#include "app/window/widgets/sorted_table.h"
#include "core/pages/captions.h"
#include "core/pages/weight_columns.h"
#include "core/pages/weight_filter.h"
#include "formats/registry.h"

namespace netloupe {

WeightTable::WeightTable(QWidget* parent)
    : QWidget(parent),
      filter_(new QLineEdit),
      summary_(plainLabel({}, "faint")),
      trial_(new QComboBox),
      scan_(new QPushButton),
      table_(new SortedTable(tr("Weights"), weightTableColumns(weights_))) {
    filter_->setAccessibleName(tr("Filter"));
    filter_->setPlaceholderText(tr("Filter: head int8 3x3 max>5"));
    filter_->setFixedWidth(260);
    trial_->setAccessibleName(tr("Trial"));
    trial_->setToolTip(tr("Scan All can also rank the weights by the SQNR that they would have"));
    trial_->addItem(tr("Statistics only"));
    std::ranges::for_each(quantizationTrialNames,
                          [&](std::string_view name) { trial_->addItem(tr("Try %1").arg(toQt(name))); });
    table_->hideColumn(static_cast<int>(WeightColumn::TrialSignalToNoise));
    auto* arrays = new QPushButton(tr("Export %1…").arg(toQt(tensorWriter().archiveFile.extension)));
    auto* csv = new QPushButton(tr("Export CSV…"));
    arrangeAboveTable(*this, {filter_, summary_, trial_, scan_, arrays, csv}, summary_, table_);
    setFocusProxy(filter_);

    connect(filter_, &QLineEdit::textChanged, this, &WeightTable::applyFilter);
    connect(scan_, &QPushButton::clicked, this, &WeightTable::scanOrCancel);
    connect(arrays, &QPushButton::clicked, this, &WeightTable::exportArrays);
    connect(csv, &QPushButton::clicked, this, &WeightTable::exportTable);
    connect(table_, &SortedTable::chosen, this, [this](std::size_t row) { emit chosen(weights_[row]); });
    connect(table_, &SortedTable::rowActivated, this, [this](std::size_t row) { emit activated(weights_[row]); });
    scanJob_.onProgress = [this](double share) { summary_->setText(tr("Scanning… %1%").arg(qRound(share * 100))); };
    listJob_.onFailure = scanJob_.onFailure = [this](const QString& explanation) { summary_->setText(explanation); };
}

void WeightTable::setModel(const ModelPtr& model) {
    model_ = model;
    isScanned_ = false;
    scanJob_.cancel();
    setWeights({});
    listJob_.start([model](const Progress&) { return listWeights(*model); },
                   [this](const std::vector<WeightEntry>& weights) {
                       // A scan may have been quicker.
                       if (!isScanned_) {
                           setWeights(weights);
                       }
                       emit listed(weights);
                   });
}

void WeightTable::setWeights(std::vector<WeightEntry> weights) {
    table_->setRowCount(0);
    weights_ = std::move(weights);
    applyFilter();
}

void WeightTable::applyFilter() {
    table_->setRows(filterWeights(weights_, filter_->text().toStdString()));
    summarise();
}

void WeightTable::scanOrCancel() {
    if (scanJob_.isRunning()) {
        scanJob_.cancel();
    } else {
        const std::optional trial = trial_->currentIndex() > 0
                                        ? std::optional(idAt<QuantizationTrial>(trial_->currentIndex() - 1))
                                        : std::nullopt;
        scanJob_.start(
            [model = model_, trial](const Progress& progress) {
                std::vector<WeightEntry> scanned = listWeights(*model);
                scanWeights(*model, scanned, trial ? progress.part(0, 0.5) : progress);
                if (trial) {
                    tryQuantizing(*model, scanned, *trial, progress.part(0.5, 1));
                }
                return scanned;
            },
            [this, trial](std::vector<WeightEntry> scanned) {
                isScanned_ = true;
                setWeights(std::move(scanned));
                showTrial(trial.has_value());
            });
    }
    summarise();
}

void WeightTable::showTrial(bool isRanked) {
    const int column = static_cast<int>(WeightColumn::TrialSignalToNoise);
    table_->setColumnHidden(column, !isRanked);
    if (isRanked) {
        // Next to the names, and so in sight.
        table_->horizontalHeader()->moveSection(table_->horizontalHeader()->visualIndex(column), 1);
        table_->setColumnWidth(column, 90);
        table_->sortByColumn(column, Qt::AscendingOrder);
    }
}

void WeightTable::summarise() {
    summary_->setText(toQt(weightsCaption(weights_, table_->shownRows().size(), isScanned_)));
    scan_->setText(scanJob_.isRunning() ? tr("Cancel") : tr("Scan All"));
}

void WeightTable::exportArrays() {
    std::vector<WeightEntry> weights = weights_;
    std::erase_if(weights, std::mem_fn(&WeightEntry::isFurtherReading));
    askAndSave(
        this, {tr("Export All Weights"), toQt(tensorWriter().archiveFile.filter()), fileStemOf(*model_), model_,
               [weights](const std::string& path, const Progress& progress) { saveWeights(weights, path, progress); }});
}

void WeightTable::exportTable() {
    std::vector<WeightEntry> weights;
    std::ranges::transform(table_->shownRows(), std::back_inserter(weights),
                           [&](std::size_t row) { return weights_[row]; });
    askAndSave(this, {tr("Export Table"), tr("CSV (*.csv)"), fileStemOf(*model_), model_,
                      [weights](const std::string& path, const Progress&) {
                          writeAtomically(path, [&](std::ostream& out) { writeWeightsCsv(out, weights); });
                      }});
}

}  // namespace netloupe
