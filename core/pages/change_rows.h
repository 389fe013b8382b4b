#pragma once

#include <array>
#include <string_view>

#include "core/pages/listing.h"

namespace netloupe {

struct Comparison;

// The tables of an exact comparison. They can be very long, so their rows are made on request.

inline constexpr auto changeColumns = std::to_array<std::string_view>({"change", "name", "type", "details"});
Listing::Row changeRow(const Comparison& comparison, std::size_t change);

inline constexpr auto changedWeightColumns =
    std::to_array<std::string_view>({"name", "stored as", "largest difference", "RMSE", "cosine", "note"});
Listing::Row changedWeightRow(const Comparison& comparison, std::size_t weight);

}  // namespace netloupe
