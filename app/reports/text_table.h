#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/pages/listing.h"

namespace netloupe {

using TextRows = std::vector<std::vector<std::string>>;

/// Aligned columns of a file's text, made printable. Those from `firstNumber` on are flush right. Nothing for no rows.
void printTable(std::ostream& out, std::string_view heading, const TextRows& rows, std::size_t firstNumber = SIZE_MAX);

/// Its summary under the heading, and then at most so many of its rows.
void printListing(std::ostream& out, std::string_view heading, const Listing& listing, std::size_t mostRows);

/// With so many significant digits, or a dash if there is none.
std::string figureText(std::optional<double> number, int digits);

}  // namespace netloupe
