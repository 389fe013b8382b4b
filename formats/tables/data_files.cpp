#include "formats/tables/data_files.h"

#include <algorithm>
#include <cmath>

#include <re2/re2.h>

#include "core/model/errors.h"
#include "core/text/encodings.h"
#include "core/text/plain_text.h"
#include "formats/tables/table_readers.h"

namespace netloupe {
namespace {

std::string textOfFile(const ByteRange& file) {
    if (file.size() > std::uint64_t{1} << 27U) {
        throw Error("it is larger than 128 MiB, which is the limit");
    }
    const std::string text = file.readAll();
    if (const std::optional<std::string> reason = whyUnreadableAsText(text)) {
        throw Error(*reason);
    }
    if (!looksLikeText(text)) {
        throw Error("it is not a text file");
    }
    return std::string(withoutByteOrderMark(text));
}

}  // namespace

std::string_view tables::trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(space)));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

DataCell tables::cellFromText(std::string_view text, char decimalMark) {
    static const RE2 groupedByCommas(R"([-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?)");
    static const RE2 groupedByPoints(R"([-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?)");
    static const RE2 spacing(R"((\d)[ '\x{A0}\x{202F}](\d{3}))");
    static const RE2 ornaments(R"(^\+|[ \x{A0}\x{202F}]?%$)");
    DataCell cell{std::string(trimmed(text))};
    constexpr std::size_t longestNumber = 64;
    if (cell.text.size() > longestNumber) {
        return cell;
    }
    std::string digits = cell.text;
    RE2::GlobalReplace(&digits, ornaments, "");
    while (RE2::Replace(&digits, spacing, "\\1\\2")) {
    }
    if (RE2::FullMatch(digits, decimalMark == '.' ? groupedByCommas : groupedByPoints)) {
        std::erase(digits, decimalMark == '.' ? ',' : '.');
    }
    std::ranges::replace(digits, decimalMark, '.');
    if (const std::optional<double> number = parseNumber<double>(digits); number && std::isfinite(*number)) {
        cell.number = number;
    }
    return cell;
}

void tables::checkTableSize(std::size_t rows, std::size_t columns) {
    constexpr std::size_t mostColumns = 256;
    constexpr std::size_t mostCells = 10'000'000;
    if (columns > mostColumns || rows * columns > mostCells) {
        throw Error("it has more than 256 columns or ten million cells, which is the limit");
    }
}

DataTable readDataTable(const ByteRange& file) {
    const std::string text = textOfFile(file);
    const std::string_view content = withoutLeadingSpace(text);
    if (content.empty()) {
        throw Error("it is empty");
    }
    return content.starts_with('{') || content.starts_with('[') ? tables::tableFromJson(file)
                                                                : tables::tableFromCsv(content);
}

std::vector<std::string> readTypeList(const ByteRange& file) {
    std::string text = textOfFile(file);
    std::ranges::replace(text, '\r', '\n');
    std::vector<std::string> types;
    for (const std::string_view line : split(text, '\n')) {
        if (const std::string_view type = tables::trimmed(line.substr(0, line.find('#'))); !type.empty()) {
            types.emplace_back(type);
        }
        tables::checkTableSize(types.size(), 1);
    }
    if (types.empty()) {
        throw Error("it lists no operator type");
    }
    return types;
}

}  // namespace netloupe
