#include "core/tensor/statistics_text.h"

#include <algorithm>

#include <fmt/format.h>

namespace netloupe {

LabelledTexts describeStatistics(const Statistics& statistics) {
    LabelledTexts lines;
    if (statistics.min && statistics.max) {
        lines = {{"min", scalarText(*statistics.min)},
                 {"max", scalarText(*statistics.max)},
                 {"mean", fmt::format("{:.7g}", statistics.mean)},
                 {"deviation", fmt::format("{:.7g}", statistics.deviation)}};
    }
    const std::uint64_t all = std::max<std::uint64_t>(statistics.finite + statistics.nans + statistics.infinities, 1);
    lines.emplace_back("zeros", fmt::format("{} ({:.1f}%)", groupedDigits(statistics.zeros),
                                            100 * static_cast<double>(statistics.zeros) / static_cast<double>(all)));
    lines.emplace_back("NaN", groupedDigits(statistics.nans));
    lines.emplace_back("infinite", groupedDigits(statistics.infinities));
    return lines;
}

}  // namespace netloupe
