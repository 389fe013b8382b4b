#include "app/reports/weights_csv.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/reports/csv_text.h"
#include "core/pages/weight_columns.h"

namespace netloupe {

void writeWeightsCsv(std::ostream& out, std::span<const WeightEntry> weights) {
    const bool hasTrial =
        std::ranges::any_of(weights, [](const WeightEntry& weight) { return weight.trialSignalToNoise.has_value(); });
    const auto titles = std::span(weightColumnNames).first(weightColumnNames.size() - (hasTrial ? 0 : 1));
    out << csvStart << fmt::format("{}\r\n", fmt::join(titles, ","));
    for (const WeightEntry& weight : weights) {
        for (std::size_t index = 0; index < titles.size(); ++index) {
            const auto column = idAt<WeightColumn>(index);
            const std::string text = exactTextIn(weight, column);
            out << (index > 0 ? "," : "");
            out << (isNumeric(column) ? text : quotedCell(text));
        }
        out << "\r\n";
    }
}

}  // namespace netloupe
