#include "app/tensors/weight_table.h"

#include <QFileInfo>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QTableView>
#include <QVBoxLayout>
#include <algorithm>

#include "app/export/atomic_file.h"
#include "app/export/tensor_files.h"
#include "app/paint/qt_types.h"
#include "app/widgets/plain_label.h"
#include "app/widgets/saving.h"
#include "app/widgets/sorted_table.h"
#include "core/text/display_text.h"

namespace netloupe {

WeightTable::WeightTable(QWidget* parent)
    : QWidget(parent),
      weights_(new WeightTableModel(this)),
      filter_(new QLineEdit),
      summary_(plainLabel({}, "faint")),
      scan_(new QPushButton),
      table_(new QTableView) {
    setAttribute(Qt::WA_StyledBackground);
    filter_->setAccessibleName(tr("Filter"));
    filter_->setPlaceholderText(tr("Filter: conv int8 3x3 max>5"));
    filter_->setFixedWidth(260);
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    table_->setModel(weights_);
    prepareTable(*table_, tr("Weights"));
    table_->horizontalHeader()->setDefaultSectionSize(90);
    table_->setColumnWidth(WeightTableModel::Name, 280);
    table_->setColumnWidth(WeightTableModel::Shape, 120);

    auto* top = new QHBoxLayout;
    top->setContentsMargins(8, 6, 8, 0);
    top->addWidget(filter_);
    top->addWidget(summary_, 1);
    top->addWidget(scan_);
    for (const auto& [text, run] :
         {std::pair(tr("Export .npz…"), &WeightTable::exportArrays), {tr("Export CSV…"), &WeightTable::exportTable}}) {
        auto* button = new QPushButton(text);
        connect(button, &QPushButton::clicked, this, run);
        top->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(top);
    layout->addWidget(table_, 1);
    setFocusProxy(filter_);

    connect(filter_, &QLineEdit::textChanged, weights_, &WeightTableModel::setFilter);
    connect(weights_, &QAbstractItemModel::modelReset, this, &WeightTable::summarise);
    connect(scan_, &QPushButton::clicked, this, &WeightTable::scanOrCancel);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selection) {
                if (!selection.isEmpty()) {
                    emit chosen(weights_->weightAt(selection.first().top()));
                }
            });
    connect(table_, &QTableView::activated, this,
            [this](const QModelIndex& index) { emit activated(weights_->weightAt(index.row())); });
    job_.onProgress = [this](double share) { summary_->setText(tr("Scanning… %1%").arg(qRound(share * 100))); };
    job_.onFailure = [this](const QString& explanation) { summary_->setText(explanation); };
}

void WeightTable::setModel(const ModelPtr& model, const QString& modelPath) {
    modelPath_ = modelPath;
    isScanned_ = false;
    job_.cancel();
    weights_->setWeights({});
    job_.start([model](const Watch&) { return listWeights(*model); },
               [this](std::vector<WeightEntry> weights) { weights_->setWeights(std::move(weights)); });
}

void WeightTable::scanOrCancel() {
    if (job_.isRunning()) {
        job_.cancel();
    } else {
        job_.start(
            [listed = weights_->allWeights()](const Watch& watch) {
                std::vector<WeightEntry> scanned = listed;
                scanWeights(scanned, watch);
                return scanned;
            },
            [this](std::vector<WeightEntry> scanned) {
                isScanned_ = true;
                weights_->setWeights(std::move(scanned));
            });
    }
    summarise();
}

void WeightTable::summarise() {
    const std::vector<WeightEntry>& all = weights_->allWeights();
    const auto flagged = [&](std::string_view flag) {
        return std::ranges::count_if(
            all, [&](const WeightEntry& weight) { return weight.flags().find(flag) != std::string::npos; });
    };
    QString text = (weights_->rowCount() < std::ssize(all) ? tr("%1 of ").arg(weights_->rowCount()) : QString()) +
                   toQt(counted(all.size(), "tensor"));
    if (isScanned_) {
        text += tr(": %1 with NaN, %2 with infinities, %3 all zero")
                    .arg(flagged("NaN"))
                    .arg(flagged("infinite"))
                    .arg(flagged("all zero"));
    }
    if (const auto unread = flagged("no data") + flagged("unreadable"); unread > 0) {
        text += tr("; %1 cannot be read").arg(unread);
    }
    summary_->setText(text);
    scan_->setText(job_.isRunning() ? tr("Cancel") : tr("Scan All"));
}

void WeightTable::exportArrays() {
    askAndSave(this, {tr("Export All Weights"), tr("NumPy archive (*.npz)"), QFileInfo(modelPath_).completeBaseName(),
                      modelPath_, [weights = weights_->allWeights()](const QString& path, const Watch& watch) {
                          saveNpz(weights, path, watch);
                      }});
}

void WeightTable::exportTable() {
    askAndSave(this, {tr("Export Table"), tr("CSV (*.csv)"), QFileInfo(modelPath_).completeBaseName(), modelPath_,
                      [weights = weights_->shownWeights()](const QString& path, const Watch&) {
                          writeAtomically(path, [&](QIODevice& out) {
                              out.write(QByteArray::fromStdString(weightsAsCsv(weights)));
                          });
                      }});
}

}  // namespace netloupe
