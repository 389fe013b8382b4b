#include "app/reports/text_table.h"

#include <algorithm>
#include <ostream>

#include <fmt/format.h>

#include "core/text/display_text.h"
#include "core/text/encodings.h"

namespace netloupe {

namespace {

/// Beyond the basic plane lie the emoji, which take two.
std::size_t columnsTakenBy(std::string_view text) {
    const std::u32string characters = charactersOf(text);
    return characters.size() + std::ranges::count_if(characters, [](char32_t character) { return character > 0xFFFF; });
}

}  // namespace

void printTable(std::ostream& out, std::string_view heading, const TextRows& rows, std::size_t firstNumber) {
    constexpr std::size_t mostRows = 200;
    if (rows.empty()) {
        return;
    }
    TextRows shown(rows.begin(), rows.begin() + std::min<std::ptrdiff_t>(std::ssize(rows), mostRows));
    std::vector<std::size_t> widths(rows[0].size());
    for (std::vector<std::string>& row : shown) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            row[column] = shortened(row[column], column + 1 < row.size() ? 60 : 200);
            widths[column] = std::max(widths[column], columnsTakenBy(row[column]));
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

void printListing(std::ostream& out, std::string_view heading, const Listing& listing, std::size_t mostRows) {
    TextRows summary;
    std::ranges::transform(listing.summary, std::back_inserter(summary), [](const auto& entry) {
        return std::vector{entry.first, entry.second};
    });
    printTable(out, heading, summary);
    TextRows rows{listing.columns};
    for (const Listing::Row& row : std::span(listing.rows).first(std::min(listing.rows.size(), mostRows))) {
        std::ranges::transform(row.cells, std::back_inserter(rows.emplace_back()), &DataCell::text);
    }
    printTable(out, "", rows.size() > 1 ? rows : TextRows(), listing.firstNumber);
}

std::string figureText(std::optional<double> number, int digits) {
    return number ? fmt::format("{:.{}g}", *number, digits) : "-";
}

}  // namespace netloupe
