#pragma once

#include <string>
#include <string_view>

namespace netloupe {

/// A byte-order mark, without which spreadsheets assume a local encoding.
inline constexpr std::string_view csvStart = "\xEF\xBB\xBF";

/// A file's text as a cell that no spreadsheet takes for a formula.
std::string quotedCell(std::string_view text);

}  // namespace netloupe
