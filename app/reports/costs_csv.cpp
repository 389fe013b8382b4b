#include "app/reports/costs_csv.h"

#include <fmt/format.h>

#include "app/reports/csv_text.h"
#include "core/analysis/cost_text.h"

namespace netloupe {

void writeCostsCsv(std::ostream& out, std::span<const CostRow> rows, const Cost& total) {
    out << csvStart << "name,type,nodes";
    for (const std::string_view name : measureNames) {
        out << fmt::format(",{},{} %", name == measureNames[indexOf(Measure::Time)] ? "microseconds" : name, name);
    }
    out << "\r\n";
    for (const CostRow& row : rows) {
        const Cost& cost = row.cost;
        out << fmt::format("{},{},{}", quotedCell(row.name), quotedCell(row.type), cost.nodes);
        const std::array amounts{std::to_string(cost.parameters), std::to_string(cost.weightBytes),
                                 std::to_string(cost.macs), std::to_string(cost.activationBytes),
                                 cost.timed > 0 ? fmt::format("{}", cost.microseconds) : ""};
        for (std::size_t index = 0; index < amounts.size(); ++index) {
            const auto measure = idAt<Measure>(index);
            const std::optional<double> share =
                uncountedIn(total, measure) == 0 ? shareOf(cost, total, measure) : std::nullopt;
            out << ',' << (uncountedIn(cost, measure) == 0 ? amounts[index] : "");
            out << ',' << (share ? fmt::format("{:.6g}", 100 * *share) : "");
        }
        out << "\r\n";
    }
}

}  // namespace netloupe
