#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace netloupe {

/// One line that is safe in a terminal, a label or XML: control characters become escapes such as `\n`.
std::string printable(std::string_view text);

/// A printable line of at most `limit` characters. The middle goes, since the ends of a name tell it apart.
std::string shortened(std::string_view text, std::size_t limit);

/// 1234567 as "1,234,567".
std::string groupedDigits(std::uint64_t number);

/// "1 node", "2 nodes".
std::string counted(std::uint64_t count, std::string_view noun);

/// 1536 as "1.5 KiB".
std::string byteSize(std::uint64_t bytes);

/// "Cannot be read" for "cannot be read". Errors are phrases, so that they can follow a file's name.
std::string capitalised(std::string_view phrase);

/// Labels with their texts, for a table of two columns.
using LabelledTexts = std::vector<std::pair<std::string, std::string>>;

/// "a, b, c, d, e and 3 more".
std::string listedNames(std::span<const std::string> names);

/// 0.125 as "12.5%".
std::string percentText(double share);

using Tally = std::map<std::string, std::size_t>;

/// "3 × a, 1 × b", the commonest first.
std::string tallyText(const Tally& tally);

}  // namespace netloupe
