#include "app/widgets/sorted_table.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <algorithm>
#include <numeric>

#include "app/paint/qt_types.h"
#include "app/widgets/plain_label.h"
#include "core/text/display_text.h"

namespace netloupe {

class SortedTable::Rows : public QAbstractTableModel {
public:
    Rows(std::vector<Column> listed, QObject* parent) : QAbstractTableModel(parent), columns(std::move(listed)) {}

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(order.size());
    }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(columns.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole) {
            return role == Qt::TextAlignmentRole ? headerData(index.column(), Qt::Horizontal, role) : QVariant();
        }
        const QString text = toQt(shortened(columns[index.column()].text(order[index.row()]), 600));
        return role == Qt::DisplayRole || text.isEmpty() ? text : plainTooltip(QString(text).replace("; ", "\n"));
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || section < 0) {
            return {};
        }
        const Column& column = columns[section];
        switch (role) {
            case Qt::DisplayRole: return column.title;
            case Qt::TextAlignmentRole: return {(column.number ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter};
            case Qt::InitialSortOrderRole: return column.number ? Qt::DescendingOrder : Qt::AscendingOrder;
            default: return {};
        }
    }

    void sort(int column, Qt::SortOrder direction) override { arrange(order.size(), column, direction); }

    void arrange(std::size_t count, int column, Qt::SortOrder direction) {
        beginResetModel();
        order.resize(count);
        std::iota(order.begin(), order.end(), 0);
        std::vector<std::pair<std::optional<double>, std::string>> keys(count);
        for (std::size_t row = 0; column >= 0 && row < count; ++row) {
            const Column& sorting = columns[column];
            keys[row] = {sorting.number ? sorting.number(row) : std::nullopt, sorting.number ? "" : sorting.text(row)};
        }
        std::ranges::stable_sort(order, [&](std::size_t one, std::size_t other) {
            return direction == Qt::AscendingOrder ? keys[one] < keys[other] : keys[other] < keys[one];
        });
        endResetModel();
    }

    std::vector<Column> columns;
    /// The owner's row for each line.
    std::vector<std::size_t> order;
};

void prepareTable(QTableView& table, const QString& name) {
    table.setAccessibleName(name);
    table.setFrameShape(QFrame::NoFrame);
    table.setShowGrid(false);
    table.setWordWrap(false);
    table.setTabKeyNavigation(false);
    table.setAlternatingRowColors(true);
    table.setTextElideMode(Qt::ElideMiddle);
    table.setSelectionBehavior(QAbstractItemView::SelectRows);
    table.setSelectionMode(QAbstractItemView::SingleSelection);
    table.verticalHeader()->hide();
    table.verticalHeader()->setDefaultSectionSize(table.fontMetrics().height() + 7);
    table.horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    table.horizontalHeader()->setHighlightSections(false);
    table.horizontalHeader()->setStretchLastSection(true);
    table.setSortingEnabled(true);
}

SortedTable::SortedTable(const QString& name, std::vector<Column> columns) : rows_(new Rows(std::move(columns), this)) {
    setModel(rows_);
    prepareTable(*this, name);
    for (int column = 0; column < std::ssize(rows_->columns); ++column) {
        setColumnWidth(column, rows_->columns[column].width);
    }
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& selection) {
        if (!selection.isEmpty() && !isQuiet_) {
            emit chosen(rows_->order[selection.first().top()]);
        }
    });
}

void SortedTable::setRowCount(std::size_t count) {
    rows_->arrange(count, horizontalHeader()->sortIndicatorSection(), horizontalHeader()->sortIndicatorOrder());
}

void SortedTable::showRow(std::optional<std::size_t> row) {
    const QScopedValueRollback quiet(isQuiet_, true);
    const auto line = std::ranges::find(rows_->order, row.value_or(SIZE_MAX));
    line == rows_->order.end() ? clearSelection()
                               : setCurrentIndex(rows_->index(static_cast<int>(line - rows_->order.begin()), 0));
}

void SortedTable::step(int lines) {
    if (const int count = rows_->rowCount({}); count > 0) {
        const int from = currentIndex().isValid() ? currentIndex().row() : lines > 0 ? -1 : 0;
        clearSelection();
        setCurrentIndex(rows_->index((from + lines + count) % count, 0));
    }
}

}  // namespace netloupe
