#pragma once

#include "core/model/value.h"
#include "formats/flat/flat_buffer.h"

namespace netloupe::mslite {

/// `axis` is where the operator that uses the tensor expects its channels.
Quantization quantizationOf(const FlatTable& table, const std::vector<FlatTable>& channels,
                            const std::vector<std::int64_t>& shape, std::int64_t axis);

/// What the entries store, field by field: one value if all channels agree, and else a list. With `hasScales`, the
/// scales and zero points are left to the Quantization.
Attributes quantizationFieldsOf(const std::vector<FlatTable>& channels, bool hasScales);

}  // namespace netloupe::mslite
