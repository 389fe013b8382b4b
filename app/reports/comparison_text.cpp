#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/reports/comparison_report.h"
#include "app/reports/layer_comparison_report.h"
#include "app/reports/text_table.h"
#include "core/pages/comparison_listings.h"

namespace netloupe {
namespace {

TextRows changeTable(const Comparison& comparison) {
    TextRows rows;
    for (const Change& change : comparison.changes) {
        const auto [name, type] = comparison.titleOf(change);
        rows.push_back({std::string(change.verb()), type, name, fmt::format("{}", fmt::join(change.details, "; "))});
    }
    return rows;
}

TextRows weightChangeTable(const Comparison& comparison) {
    if (comparison.weights.empty()) {
        return {};
    }
    std::size_t remarkWidth = 0;
    for (const WeightChange& weight : comparison.weights) {
        remarkWidth = std::max(remarkWidth, std::min<std::size_t>(weight.remark().size(), 200));
    }
    // The columns of figures are flush right, and padding keeps the one after them flush left.
    const auto remarkCell = [&](const std::string& text) { return fmt::format("{:<{}}", text, remarkWidth); };
    TextRows rows{{"name", "stored as", "largest difference", "RMSE", "cosine", remarkCell("")}};
    for (const WeightChange& weight : comparison.weights) {
        rows.push_back({weight.names[1], weight.storageText(), figureText(weight.largest, 4),
                        figureText(weight.rootMeanSquare, 4), figureText(weight.cosine, 7),
                        remarkCell(weight.remark())});
    }
    return rows;
}

TextRows noteTable(const std::vector<std::string>& notes) {
    TextRows rows;
    for (const std::string& note : notes) {
        rows.push_back({note});
    }
    return rows;
}

}  // namespace

void writeComparisonText(std::ostream& out, const Comparison& comparison, const LayerComparison* layers) {
    out << comparison.summary() << '\n';
    if (layers != nullptr) {
        writeLayerComparisonText(out, *layers);
    } else if (!comparison.weights.empty()) {
        constexpr std::size_t mostModules = 10;
        const Listing drift = driftListing(comparison);
        const std::size_t moved =
            std::ranges::count_if(drift.rows, [](const Listing::Row& row) { return row.cells[1].number > 0; });
        printListing(out, "\nDrift, and the modules that moved most", drift, std::min(moved, mostModules));
    }
    printTable(out, "\nChanges", changeTable(comparison));
    printTable(out, "\nWeights", weightChangeTable(comparison), 2);
    printTable(out, "\nNot read", noteTable(comparison.gaps));
    printTable(out, "\nAlso, without making a difference", noteTable(comparison.notes()));
}

}  // namespace netloupe
