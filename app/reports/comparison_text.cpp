#include <fmt/format.h>

#include "app/reports/comparison_report.h"
#include "app/reports/text_table.h"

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

std::string figureText(std::optional<double> number, int digits) {
    return number ? fmt::format("{:.{}g}", *number, digits) : "-";
}

TextRows weightChangeTable(const Comparison& comparison) {
    if (comparison.weights.empty()) {
        return {};
    }
    TextRows rows{{"name", "stored as", "largest difference", "RMSE", "cosine"}};
    for (const WeightChange& weight : comparison.weights) {
        rows.push_back({weight.names[1], weight.storageText(),
                        weight.problem.empty() ? figureText(weight.largest, 4) : weight.problem,
                        figureText(weight.rootMeanSquare, 4), figureText(weight.cosine, 7)});
    }
    return rows;
}

TextRows noteTable(const Comparison& comparison) {
    TextRows rows;
    for (const std::string& note : comparison.notes()) {
        rows.push_back({note});
    }
    return rows;
}

}  // namespace

void writeComparisonText(std::ostream& out, const Comparison& comparison) {
    out << comparison.summary() << '\n';
    printTable(out, "\nChanges", changeTable(comparison));
    printTable(out, "\nWeights", weightChangeTable(comparison), 2);
    printTable(out, "\nAlso, without making a difference", noteTable(comparison));
}

}  // namespace netloupe
