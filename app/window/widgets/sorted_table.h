#pragma once

#include <QAbstractTableModel>
#include <QTableView>
#include <functional>
#include <optional>

namespace netloupe {

/// A table whose owner keeps the rows, and is asked for each cell.
class SortedTable : public QTableView {
    Q_OBJECT

public:
    struct Column {
        QString title;
        int width = 110;
        std::function<std::string(std::size_t)> text;
        /// What the column is sorted by, largest first, unless that is its text.
        std::function<std::optional<double>(std::size_t)> number;
        /// Unless that is the text too.
        std::function<std::string(std::size_t)> tooltip;
        bool alignsLeft = !number;
        /// How far the column may grow to show its text whole, when an empty table is filled.
        int maxWidth = width;
    };

    SortedTable(const QString& name, std::vector<Column> columns);

    /// Call it whenever the owner's rows change. They keep the order that the user has chosen.
    void setRowCount(std::size_t count);
    /// The same for only some of them.
    void setRows(std::vector<std::size_t> rows);
    /// As they are sorted.
    const std::vector<std::size_t>& shownRows() const;
    /// Without a signal. Nothing clears the selection.
    void showRow(std::optional<std::size_t> row);
    /// Chooses the row that many lines further, and goes round at the ends.
    void step(int lines);

signals:
    void chosen(std::size_t row);
    void rowActivated(std::size_t row);

private:
    class Rows;

    Rows* rows_;
    bool isQuiet_ = false;
};

}  // namespace netloupe
