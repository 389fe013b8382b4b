#pragma once

#include "formats/arrays/numpy_data.h"
#include "formats/json/json_document.h"
#include "formats/numpy/array_file.h"

namespace netloupe::numpy {

/// Describes an array of records, given the fields that its header lists. Each field becomes a tensor.
void readRecords(ArrayFile& array, const JsonValue& entries, const ArrayLayout& layout);

}  // namespace netloupe::numpy
