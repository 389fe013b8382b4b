#include "app/cli/text_table.h"

#include <algorithm>
#include <ostream>

#include <fmt/format.h>

#include "app/paint/qt_types.h"
#include "core/text/display_text.h"

namespace netloupe::cli {

void printTable(std::ostream& out, std::string_view heading, const TextRows& rows, std::size_t firstNumber) {
    constexpr std::size_t mostRows = 200;
    if (rows.empty()) {
        return;
    }
    TextRows shown(rows.begin(), rows.begin() + std::min<std::ptrdiff_t>(std::ssize(rows), mostRows));
    std::vector<qsizetype> widths(rows[0].size());
    for (std::vector<std::string>& row : shown) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            row[column] = shortened(row[column], column + 1 < row.size() ? 60 : 200);
            widths[column] = std::max(widths[column], toQt(row[column]).size());
        }
    }
    out << heading << '\n';
    for (const std::vector<std::string>& row : shown) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            line += column >= firstNumber ? fmt::format("  {:>{}}", row[column], widths[column])
                                          : fmt::format("  {:<{}}", row[column], widths[column]);
        }
        out << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
    }
    if (rows.size() > shown.size()) {
        out << fmt::format("  and {} more; --json lists all\n", groupedDigits(rows.size() - shown.size()));
    }
}

}  // namespace netloupe::cli
