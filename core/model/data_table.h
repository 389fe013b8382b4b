#pragma once

#include <optional>
#include <string>
#include <vector>

namespace netloupe {

struct DataCell {
    std::string text;
    /// Set if that is a finite number.
    std::optional<double> number;
};

/// A table that a user has made, as read from its file. Each row has a cell for each column.
struct DataTable {
    std::vector<std::string> columns;
    std::vector<std::vector<DataCell>> rows;
    /// The first row, if the file does not say whether that is a heading.
    std::vector<DataCell> heading;
};

}  // namespace netloupe
