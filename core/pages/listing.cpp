#include "core/pages/listing.h"

#include <cmath>

#include <fmt/format.h>

namespace netloupe {

DataCell countCell(std::uint64_t count) {
    return {groupedDigits(count), static_cast<double>(count)};
}

DataCell figureCell(std::optional<double> number, int digits) {
    return number ? DataCell{fmt::format("{:.{}g}", *number, digits), number} : DataCell();
}

std::string decibelText(double decibels) {
    if (std::isinf(decibels)) {
        return decibels > 0 ? "equal" : "broken";
    }
    // Adding zero turns -0.0 into 0.0.
    return fmt::format("{:.1f} dB", std::round(decibels * 10) / 10 + 0.0);
}

DataCell decibelCell(double decibels) {
    return {decibelText(decibels), decibels};
}

}  // namespace netloupe
