#pragma once

#include "formats/flat/flat_buffer.h"

namespace netloupe::mslite {

/// Gives a tensor its data, in whatever way `table` says that `bytes` are packed. Throws FormatError.
void attachData(Tensor& tensor, const FlatTable& table, const ByteRange& bytes, const std::vector<FlatTable>& channels);

}  // namespace netloupe::mslite
