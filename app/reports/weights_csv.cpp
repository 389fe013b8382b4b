#include "app/reports/weights_csv.h"

#include <fmt/format.h>

#include "core/pages/weight_columns.h"
#include "core/text/encodings.h"

namespace netloupe {
namespace {

bool looksLikeFormula(std::string_view text) {
    const std::size_t first = text.find_first_not_of(' ');
    return first != std::string_view::npos &&
           std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

std::string quotedCell(std::string_view text) {
    std::string cell = looksLikeFormula(text) ? "\"'" : "\"";
    // By way of its characters, so that the file is valid UTF-8.
    for (const char byte : utf8Of(charactersOf(text))) {
        cell.append(byte == '"' ? 2 : 1, byte);
    }
    return cell + '"';
}

}  // namespace

void writeWeightsCsv(std::ostream& out, std::span<const WeightEntry> weights) {
    // Without it, spreadsheets assume a local encoding.
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    out << byteOrderMark << fmt::format("{}\r\n", fmt::join(weightColumnNames, ","));
    for (const WeightEntry& weight : weights) {
        for (std::size_t index = 0; index < weightColumnNames.size(); ++index) {
            const auto column = idAt<WeightColumn>(index);
            const std::string text = exactTextIn(weight, column);
            out << (index > 0 ? "," : "");
            out << (isNumeric(column) ? text : quotedCell(text));
        }
        out << "\r\n";
    }
}

}  // namespace netloupe
