#pragma once

#include <string_view>

#include "core/model/data_table.h"
#include "core/model/source.h"

namespace netloupe::tables {

DataTable tableFromCsv(std::string_view text);
DataTable tableFromJson(const ByteRange& file);

std::string_view trimmed(std::string_view text);

/// It may have a percent sign, and marks between thousands.
DataCell cellFromText(std::string_view text, char decimalMark = '.');

/// Throws Error beyond the limits.
void checkTableSize(std::size_t rows, std::size_t columns);

}  // namespace netloupe::tables
