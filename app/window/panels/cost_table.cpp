#include "app/window/panels/cost_table.h"

#include <QComboBox>
#include <QPushButton>
#include <QVBoxLayout>
#include <algorithm>

#include "app/files/atomic_file.h"
#include "app/render/qt_types.h"
#include "app/reports/costs_csv.h"
#include "app/window/dialogs/profile_dialog.h"
#include "app/window/dialogs/sizes_dialog.h"
#include "app/window/navigation/explorer.h"
#include "app/window/widgets/escaping.h"
#include "app/window/widgets/layouts.h"
#include "app/window/widgets/plain_label.h"
#include "app/window/widgets/saving.h"
#include "app/window/widgets/sorted_table.h"
#include "core/analysis/cost_text.h"
#include "core/pages/captions.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

enum CostColumn { TypeColumn = 1, NodesColumn, FirstMeasureColumn };

/// Its share is in the next.
int columnOf(Measure measure) {
    return FirstMeasureColumn + 2 * static_cast<int>(measure);
}

std::vector<SortedTable::Column> costColumns(const std::vector<CostRow>& rows, const Cost& total) {
    std::vector<SortedTable::Column> columns{
        {"name", 250, [&](std::size_t row) { return rows[row].name; }},
        {"type", 140, [&](std::size_t row) { return rows[row].type; }},
        {"nodes", 70, [&](std::size_t row) { return groupedDigits(rows[row].cost.nodes); },
         [&](std::size_t row) { return static_cast<double>(rows[row].cost.nodes); }}};
    for (std::size_t index = 0; index < measureNames.size(); ++index) {
        const auto measure = idAt<Measure>(index);
        columns.push_back({toQt(measureNames[index]), 125,
                           [&rows, measure](std::size_t row) { return amountText(rows[row].cost, measure); },
                           [&rows, measure](std::size_t row) { return amountOf(rows[row].cost, measure); }});
        columns.push_back(
            {"%", 70, [&rows, &total, measure](std::size_t row) { return shareText(rows[row].cost, total, measure); },
             columns.back().number});
    }
    columns.push_back({{}, 0, [](std::size_t) { return std::string(); }});
    return columns;
}

}  // namespace

CostTable::CostTable(Document& document, Explorer& explorer)
    : document_(document),
      explorer_(explorer),
      level_(new QComboBox),
      heat_(new QComboBox),
      summary_(plainLabel({}, "faint")) {
    table_ = new SortedTable(tr("Costs"), costColumns(rows_, total_));
    table_->sortByColumn(columnOf(Measure::Macs), Qt::DescendingOrder);
    level_->setAccessibleName(tr("Level"));
    level_->addItems({tr("By node"), tr("By group"), tr("By type"), tr("By layer")});
    level_->setCurrentIndex(static_cast<int>(explorer.scene()->layers ? CostLevel::Layer : CostLevel::Node));
    heat_->setAccessibleName(tr("Colours"));
    heat_->addItem(tr("Colour by category"));
    std::ranges::for_each(measureNames,
                          [&](std::string_view name) { heat_->addItem(tr("Colour by %1").arg(toQt(name))); });

    auto* sizes = new QPushButton(tr("Input Sizes…"));
    auto* profile = new QPushButton(tr("Load Profile…"));

    auto* csv = new QPushButton(tr("Save CSV…"));
    connect(csv, &QPushButton::clicked, this, &CostTable::save);
    arrangeAboveTable(*this, {level_, heat_, summary_, sizes, profile, csv}, summary_, table_);
    setFocusProxy(table_);

    connect(sizes, &QPushButton::clicked, this, [this] { (new SizesDialog(document_, this))->open(); });
    connect(profile, &QPushButton::clicked, this, [this] { askForProfile(document_, this); });
    connect(heat_, &QComboBox::activated, this, [this](int index) {
        document_.setHeat(index > 0 ? std::optional(idAt<Measure>(index - 1)) : std::nullopt);
    });
    connect(level_, &QComboBox::currentIndexChanged, this, &CostTable::refresh);
    connect(table_, &SortedTable::chosen, this, &CostTable::choose);
    connect(&document, &Document::overlaysChanged, this, &CostTable::refresh);
    connect(&explorer, &Explorer::findingsChanged, this, &CostTable::refresh);
    connect(&explorer, &Explorer::sceneChanged, this, &CostTable::refresh);
    connect(&explorer, &Explorer::selectionChanged, this, &CostTable::followSelection);
    job_.onFailure = [this](const QString& explanation) { summary_->setText(explanation); };
    refresh();
}

CostLevel CostTable::level() const {
    return idAt<CostLevel>(level_->currentIndex());
}

void CostTable::refresh() {
    heat_->setCurrentIndex(document_.heat() ? static_cast<int>(*document_.heat()) + 1 : 0);
    const FindingsPtr findings = explorer_.findings();
    const GraphId graph = explorer_.scene()->graphId;
    const Detail detail = explorer_.scene()->layers ? Detail::Layers : Detail::Operators;
    if (const std::tuple subject(findings, graph, level(), detail); std::exchange(subject_, subject) == subject) {
        return;
    }
    job_.cancel();
    rows_.clear();
    table_->setRowCount(0);
    summary_->setText(tr("Counting…"));
    if (findings->isComplete()) {
        job_.start(
            [findings, graph, detail, chosen = level()](const Progress& progress) {
                return costRows(*findings->model, graph, findings->costs, chosen, detail, progress);
            },
            [this](std::vector<CostRow> rows) { showRows(std::move(rows)); });
    }
}

void CostTable::showRows(std::vector<CostRow> rows) {
    const Findings& findings = *explorer_.findings();
    rows_ = std::move(rows);
    total_ = totalOf(findings.costs[indexOf(explorer_.scene()->graphId)]);
    table_->setRowCount(rows_.size());
    table_->setColumnHidden(TypeColumn, level() != CostLevel::Node && level() != CostLevel::Layer);
    table_->setColumnHidden(NodesColumn, level() == CostLevel::Node);
    table_->setColumnHidden(columnOf(Measure::Time), !findings.profile);
    table_->setColumnHidden(columnOf(Measure::Time) + 1, !findings.profile);
    summary_->setText(toQt(costsCaption(findings, explorer_.scene()->graphId)));
    summary_->setToolTip(plainTooltip(summary_->text().replace(" · ", "\n")));
    followSelection();
}

bool CostTable::standsForSelection(const CostRow& row) const {
    const Place& selection = explorer_.selection();
    switch (level()) {
        case CostLevel::Layer:
        case CostLevel::Node: return row.place == selection;
        case CostLevel::Group: return row.group == explorer_.selectedGroup();
        case CostLevel::Type: break;
    }
    return selection.node != noNode && row.name == explorer_.scene()->graph()[selection.node].shownType();
}

void CostTable::followSelection() {
    const auto found = std::ranges::find_if(rows_, [&](const CostRow& row) { return standsForSelection(row); });
    table_->showRow(found != rows_.end() ? std::optional(found - rows_.begin()) : std::nullopt);
}

void CostTable::save() {
    std::vector<CostRow> rows;
    std::ranges::transform(table_->shownRows(), std::back_inserter(rows), [&](std::size_t row) { return rows_[row]; });
    askAndSave(this, {tr("Save Costs"), tr("CSV (*.csv)"), fileStemOf(*explorer_.model()) + "-costs", explorer_.model(),
                      [rows, total = total_](const std::string& path, const Progress&) {
                          writeAtomically(path, [&](std::ostream& out) { writeCostsCsv(out, rows, total); });
                      }});
}

void CostTable::choose(std::size_t row) {
    if (rows_[row].group != rootGroup) {
        explorer_.goTo(rows_[row].group);
    } else {
        explorer_.goTo(rows_[row].place);
    }
}

}  // namespace netloupe
