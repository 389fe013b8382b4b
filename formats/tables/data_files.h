#pragma once

#include "core/model/data_table.h"
#include "core/model/progress.h"
#include "core/model/source.h"

namespace netloupe {

// These read text in UTF-8, and throw Error.

/// CSV as a spreadsheet saves it, or JSON: figures or records by name, or a list of records. docs/deployment.md has
/// both.
DataTable readDataTable(const ByteRange& file);

/// One on each line, without comments and the space around them.
std::vector<std::string> readTypeList(const ByteRange& file);

}  // namespace netloupe
