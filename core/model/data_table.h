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

/// A table that a user has made, as read from its file. All rows are equally long.
struct DataTable {
    /// Empty if the file does not say which row has the titles, or whether any has.
    std::vector<std::string> titles;
    std::vector<std::vector<DataCell>> rows;
};

}  // namespace netloupe
