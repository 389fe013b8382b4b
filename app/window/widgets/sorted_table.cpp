#include "app/window/widgets/sorted_table.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <algorithm>
#include <numeric>
#include <span>

#include "app/render/qt_types.h"
#include "app/window/widgets/escaping.h"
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
        if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
            return role == Qt::TextAlignmentRole ? headerData(index.column(), Qt::Horizontal, role) : QVariant();
        }
        const Column& column = columns[index.column()];
        const auto& textOf = role == Qt::ToolTipRole && column.tooltip ? column.tooltip : column.text;
        const QString text = toQt(shortened(textOf(order[index.row()]), 600));
        return role == Qt::DisplayRole || text.isEmpty() ? text : plainTooltip(QString(text).replace("; ", "\n"));
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || section < 0) {
            return {};
        }
        const Column& column = columns[section];
        switch (role) {
            case Qt::DisplayRole: return column.title;
            case Qt::TextAlignmentRole:
                return {(column.alignsLeft ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter};
            case Qt::InitialSortOrderRole: return column.number ? Qt::DescendingOrder : Qt::AscendingOrder;
            default: return {};
        }
    }

    void sort(int column, Qt::SortOrder direction) override { arrange(order, column, direction); }

    void arrange(std::vector<std::size_t> rows, int column, Qt::SortOrder direction) {
        beginResetModel();
        order = std::move(rows);
        std::ranges::sort(order);
        if (column >= 0 && !order.empty()) {
            sortBy(columns[column], direction);
        }
        endResetModel();
    }

    /// `order` must be ascending, so that rows with equal keys stay in the owner's order.
    void sortBy(const Column& column, Qt::SortOrder direction) {
        std::vector<std::pair<std::optional<double>, std::string>> keys(order.back() + 1);
        for (const std::size_t row : order) {
            if (column.number) {
                keys[row].first = column.number(row);
            } else {
                keys[row].second = column.text(row);
            }
        }
        std::ranges::stable_sort(order, [&](std::size_t one, std::size_t other) {
            // Cells without a number come last either way.
            if (keys[one].first.has_value() != keys[other].first.has_value()) {
                return keys[one].first.has_value();
            }
            return direction == Qt::AscendingOrder ? keys[one] < keys[other] : keys[other] < keys[one];
        });
    }

    std::vector<Column> columns;
    /// The owner's row for each line.
    std::vector<std::size_t> order;
};

SortedTable::SortedTable(const QString& name, std::vector<Column> columns) : rows_(new Rows(std::move(columns), this)) {
    setModel(rows_);
    setAccessibleName(name);
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setAlternatingRowColors(true);
    setTextElideMode(Qt::ElideMiddle);
    setSelectionBehavior(QAbstractItemView::SelectRows);
    setSelectionMode(QAbstractItemView::SingleSelection);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setStretchLastSection(true);
    setSortingEnabled(true);

    for (int column = 0; column < std::ssize(rows_->columns); ++column) {
        setColumnWidth(column, rows_->columns[column].width);
    }
    connect(this, &QTableView::activated, this,
            [this](const QModelIndex& index) { emit rowActivated(rows_->order[index.row()]); });
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& selection) {
        if (!selection.isEmpty() && !isQuiet_) {
            emit chosen(rows_->order[selection.first().top()]);
        }
    });
}

void SortedTable::setRowCount(std::size_t count) {
    std::vector<std::size_t> rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    setRows(std::move(rows));
}

void SortedTable::setRows(std::vector<std::size_t> rows) {
    const bool wasEmpty = rows_->order.empty();
    rows_->arrange(std::move(rows), horizontalHeader()->sortIndicatorSection(),
                   horizontalHeader()->sortIndicatorOrder());
    for (int column = 0; wasEmpty && column < std::ssize(rows_->columns); ++column) {
        if (const int maxWidth = rows_->columns[column].maxWidth; maxWidth > rows_->columns[column].width) {
            setColumnWidth(column, std::max(columnWidth(column), std::min(sizeHintForColumn(column), maxWidth)));
        }
    }
}

const std::vector<std::size_t>& SortedTable::shownRows() const {
    return rows_->order;
}

void SortedTable::showRow(std::optional<std::size_t> row) {
    const QScopedValueRollback quiet(isQuiet_, true);
    const auto line = std::ranges::find(rows_->order, row.value_or(SIZE_MAX));
    if (line == rows_->order.end()) {
        clearSelection();
    } else {
        // Until new rows are laid out, the scroll bar has its old range and cannot reach them.
        executeDelayedItemsLayout();
        setCurrentIndex(rows_->index(static_cast<int>(line - rows_->order.begin()), 0));
    }
}

void SortedTable::step(int lines) {
    if (const int count = rows_->rowCount({}); count > 0) {
        const int outside = lines > 0 ? -1 : count;
        const int from = currentIndex().isValid() ? currentIndex().row() : outside;
        clearSelection();
        setCurrentIndex(rows_->index((from + lines + count) % count, 0));
    }
}

}  // namespace netloupe
