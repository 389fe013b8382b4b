#pragma once

#include <array>
#include <functional>

#include "core/model/data_table.h"
#include "core/model/ids.h"
#include "core/text/display_text.h"

namespace netloupe {

/// In the first model and, where two are compared, in the second.
using PlacePair = std::array<std::optional<Place>, 2>;

/// Figures along a model or an axis.
struct Plot {
    std::string title;
    /// NaN leaves a gap. An infinity is drawn at the edge.
    std::vector<double> values;
    /// Empty, or the lower ends of ranges that go up to `values`.
    std::vector<double> lows;
    std::optional<std::size_t> marked;
    /// For the scale, and for the point under the mouse.
    std::function<std::string(double)> valueText;
    std::function<std::string(std::size_t)> pointName;
};

/// A table with a few lines above it, as plain data for the window and the command line.
struct Listing {
    struct Row {
        std::vector<DataCell> cells;
        PlacePair places;
    };

    LabelledTexts summary;
    std::vector<std::string> columns;
    /// The columns from this one on hold numbers.
    std::size_t firstNumber = SIZE_MAX;
    std::vector<Row> rows;
    /// Without values if there is none.
    Plot plot;
    /// One for each of its values.
    std::vector<PlacePair> plotPlaces;
};

DataCell countCell(std::uint64_t count);
/// Empty for nothing.
DataCell figureCell(std::optional<double> number, int digits);
/// Of an SQNR: "equal" if it is infinite, and "broken" if it is minus infinite.
DataCell decibelCell(double decibels);
std::string decibelText(double decibels);

}  // namespace netloupe
