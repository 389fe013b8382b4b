#include "app/reports/csv_text.h"

#include "core/text/encodings.h"

namespace netloupe {
namespace {

bool looksLikeFormula(std::string_view text) {
    const std::size_t first = text.find_first_not_of(' ');
    return first != std::string_view::npos &&
           std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

}  // namespace

std::string quotedCell(std::string_view text) {
    std::string cell = looksLikeFormula(text) ? "\"'" : "\"";
    // By way of its characters, so that the file is valid UTF-8.
    for (const char byte : utf8Of(charactersOf(text))) {
        cell.append(byte == '"' ? 2 : 1, byte);
    }
    return cell + '"';
}

}  // namespace netloupe
