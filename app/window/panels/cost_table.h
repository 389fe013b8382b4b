#pragma once

#include <QWidget>

#include "app/window/document/document.h"
#include "core/groups/cost_rows.h"

class QComboBox;
class QLabel;

namespace netloupe {

class Explorer;
class SortedTable;

/// The costs of the graph on show, by node, group or type. It follows the selection, and leads it.
class CostTable : public QWidget {
    Q_OBJECT

public:
    CostTable(Document& document, Explorer& explorer);

    bool isUpToDate() const { return !job_.isRunning(); }

private:
    CostLevel level() const;
    void refresh();
    void showRows(std::vector<CostRow> rows);
    bool standsForSelection(const CostRow& row) const;
    void followSelection();
    void choose(std::size_t row);
    void save();

    Document& document_;
    Explorer& explorer_;
    QComboBox* level_;
    QComboBox* heat_;
    QLabel* summary_;
    SortedTable* table_ = nullptr;
    /// What the rows are, or will be, about.
    std::tuple<FindingsPtr, GraphId, CostLevel, Detail> subject_;
    std::vector<CostRow> rows_;
    Cost total_;
    Job job_;
};

}  // namespace netloupe
