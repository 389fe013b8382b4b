#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/model/operator_info.h"
#include "formats/operators/meaning_cells.h"

namespace netloupe {

/// A line of an operator table, by the names of its columns. A column that the table lacks is empty.
struct TableRow : MeaningCells {
    std::string_view type;
    std::string_view domain;
    std::string_view mode;
    std::string_view since;
    std::string_view category;
    std::string_view display;
    std::string_view inputs;
    std::string_view outputs;
    std::string_view attributes;
    std::string_view summary;
};

using TableColumn = std::string_view TableRow::*;

/// Of a table's first line. Both functions throw TableError.
std::vector<TableColumn> columnsOf(std::string_view header);
TableRow cellsOf(std::string_view line, std::span<const TableColumn> columns);

/// `earlier` is the row whose cells the empty ones repeat, or null. Throws TableError.
OperatorInfo parseRow(const TableRow& row, const OperatorInfo* earlier);

}  // namespace netloupe
