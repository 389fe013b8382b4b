#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include <csv.h>
#include <re2/re2.h>

#include "core/model/errors.h"
#include "formats/tables/table_readers.h"

namespace netloupe::tables {
namespace {

using TextRow = std::vector<std::string>;

struct CsvRows {
    std::vector<TextRow> rows{1};
    std::size_t width = 0;
};

/// Spreadsheets use a semicolon where the comma is the decimal mark. Most of the first lines have the right one.
char takeSeparator(std::string_view& text) {
    if (text.starts_with("sep=") && text.size() > 4) {
        const char declared = text[4];
        text.remove_prefix(5);
        return declared;
    }
    constexpr std::string_view separators = "\t;,";
    constexpr std::size_t longestLook = 1 << 14;
    std::array<std::size_t, separators.size()> lines{};
    std::array<bool, separators.size()> isOnLine{};
    bool isQuoted = false;
    for (const char character : text.substr(0, longestLook)) {
        isQuoted = isQuoted != (character == '"');
        const std::size_t kind = separators.find(character);
        if (!isQuoted && (character == '\n' || character == '\r')) {
            isOnLine = {};
        } else if (!isQuoted && kind != std::string_view::npos && !std::exchange(isOnLine[kind], true)) {
            ++lines[kind];
        }
    }
    return separators[std::ranges::max_element(lines) - lines.begin()];
}

std::vector<TextRow> splitCsv(std::string_view text, char separator) {
    const auto endField = [](void* field, std::size_t size, void* state) {
        auto& csv = *static_cast<CsvRows*>(state);
        csv.rows.back().emplace_back(std::string_view(static_cast<const char*>(field), size));
        csv.width = std::max(csv.width, csv.rows.back().size());
    };
    const auto endRow = [](int /*terminator*/, void* state) { static_cast<CsvRows*>(state)->rows.emplace_back(); };
    csv_parser parser{};
    csv_init(&parser, 0);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> cleanUp(&parser, csv_free);
    csv_set_delim(&parser, separator);
    // The library grows its buffer by this much at a time.
    constexpr std::size_t chunk = 1 << 20;
    csv_set_blk_size(&parser, chunk);
    CsvRows csv;
    for (std::size_t at = 0; at < text.size(); at += chunk) {
        const std::string_view part = text.substr(at, chunk);
        if (csv_parse(&parser, part.data(), part.size(), endField, endRow, &csv) != part.size()) {
            throw Error(csv_strerror(csv_error(&parser)));
        }
        checkTableSize(csv.rows.size(), csv.width);
    }
    csv_fini(&parser, endField, endRow, &csv);
    checkTableSize(csv.rows.size(), csv.width);
    std::erase_if(csv.rows, [](const TextRow& row) { return std::ranges::all_of(row, &std::string::empty); });
    std::ranges::for_each(csv.rows, [&](TextRow& row) { row.resize(csv.width); });
    return std::move(csv.rows);
}

/// A number that can be read in only one way settles it. Otherwise "1,250" has a decimal comma only beside semicolons.
char decimalMarkOf(const std::vector<TextRow>& rows, char separator) {
    static const RE2 withComma(
        R"([-+]?(0,\d+|\d{4,},\d+|[\d.]*\d,(\d{1,2}|\d{4,})|\d+\.\d{3},\d+)([eE][-+]?\d+)? ?%?)");
    static const RE2 withPoint(
        R"([-+]?(0\.\d+|\d{4,}\.\d+|[\d,]*\d\.(\d{1,2}|\d{4,})|\d+,\d{3}\.\d+)([eE][-+]?\d+)? ?%?)");
    static const RE2 unsure(R"([-+]?\d+,\d+ ?%?)");
    std::size_t commas = 0;
    std::size_t points = 0;
    for (const TextRow& row : rows) {
        commas += std::ranges::count_if(row, [](const std::string& cell) { return RE2::FullMatch(cell, withComma); });
        points += std::ranges::count_if(row, [](const std::string& cell) { return RE2::FullMatch(cell, withPoint); });
    }
    const auto hasComma = [](const std::string& cell) { return RE2::FullMatch(cell, unsure); };
    const bool mayHaveCommas = separator == ';' && std::ranges::any_of(rows, [&](const TextRow& row) {
                                   return std::ranges::any_of(row, hasComma);
                               });
    return commas > points || (commas == points && mayHaveCommas) ? ',' : '.';
}

}  // namespace

DataTable tableFromCsv(std::string_view text) {
    const char separator = takeSeparator(text);
    const std::vector<TextRow> rows = splitCsv(text, separator);
    if (rows.empty()) {
        throw Error("it has no rows");
    }
    const char decimalMark = decimalMarkOf(rows, separator);
    DataTable table;
    for (const TextRow& row : rows) {
        std::vector<DataCell>& cells = table.rows.emplace_back();
        std::ranges::transform(row, std::back_inserter(cells),
                               [&](const std::string& cell) { return cellFromText(cell, decimalMark); });
    }
    return table;
}

}  // namespace netloupe::tables
