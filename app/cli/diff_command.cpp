#include <algorithm>
#include <ostream>

#include <fmt/format.h>

#include "app/cli/operands.h"
#include "app/cli/shared_options.h"
#include "app/cli/text_table.h"
#include "app/export/json_text.h"
#include "core/analysis/diff/comparison.h"

namespace netloupe::cli {
namespace {

Json changeToJson(const Comparison& comparison, const Change& change) {
    const auto [name, type] = comparison.titleOf(change);
    Json json = change.places[0] && change.places[1] ? Json{{"a", placeToJson(*change.places[0])},
                                                            {"b", placeToJson(*change.places[1])},
                                                            {"what", change.what},
                                                            {"details", change.details}}
                                                     : placeToJson(change.place());
    json["name"] = name;
    json["type"] = type;
    return json;
}

Json weightToJson(const WeightChange& weight) {
    Json json{{"a", weight.names[0]}, {"b", weight.names[1]}};
    for (const auto& [key, figure] : {std::pair("max_abs_difference", weight.largest),
                                      {"rmse", weight.rootMeanSquare},
                                      {"cosine_similarity", weight.cosine}}) {
        putIfSet(json, key, figure ? toJson(*figure) : Json());
    }
    json["stored_as"] = weight.storage;
    json["places"] = {placeToJson(weight.places[0]), placeToJson(weight.places[1])};
    putIfSet(json, "problem", weight.problem);
    return json;
}

Json comparisonToJson(const Comparison& comparison) {
    const Json lists{{"added", Json::array()}, {"removed", Json::array()}, {"changed", Json::array()}};
    Json json{{"schema", jsonSchema},
              {"differs", comparison.differs()},
              {"nodes", lists},
              {"values", lists},
              {"weights", Json::array()}};
    for (const Change& change : comparison.changes) {
        json[change.place().node != noNode ? "nodes" : "values"][std::string(change.verb())].push_back(
            changeToJson(comparison, change));
    }
    std::ranges::transform(comparison.weights, std::back_inserter(json["weights"]), weightToJson);
    json["equal_weights"] = comparison.equalWeights;
    json["renamed"] = {{"nodes", comparison.renamedNodes}, {"values", comparison.renamedValues}};
    putIfSet(json, "reordered", comparison.isReordered);
    putIfSet(json, "metadata", comparison.metadata);
    return json;
}

void printComparison(std::ostream& out, const Comparison& comparison) {
    out << comparison.summary() << '\n';
    TextRows rows;
    for (const Change& change : comparison.changes) {
        const auto [name, type] = comparison.titleOf(change);
        rows.push_back({std::string(change.verb()), type, name, fmt::format("{}", fmt::join(change.details, "; "))});
    }
    printTable(out, "\nChanges", rows);
    rows = {{"name", "stored as", "largest difference", "RMSE", "cosine"}};
    for (const WeightChange& weight : comparison.weights) {
        const auto figure = [](std::optional<double> number, int digits) {
            return number ? fmt::format("{:.{}g}", *number, digits) : "-";
        };
        rows.push_back({weight.names[1], weight.storageText(),
                        weight.problem.empty() ? figure(weight.largest, 4) : weight.problem,
                        figure(weight.rootMeanSquare, 4), figure(weight.cosine, 7)});
    }
    printTable(out, "\nWeights", rows.size() > 1 ? rows : TextRows(), 2);
    rows.clear();
    std::ranges::for_each(comparison.notes(), [&](const std::string& note) { rows.push_back({note}); });
    printTable(out, "\nAlso, without making a difference", rows);
}

int showDifferences(const Invocation& call) {
    const ModelPtr first = loadOperand(call, 0);
    const Comparison comparison = compareModels(first, loadOperand(call, 1));
    if (call.has(jsonOption)) {
        call.out << jsonText(comparisonToJson(comparison));
    } else {
        printComparison(call.out, comparison);
    }
    return comparison.differs() ? Differs : Done;
}

}  // namespace

Command diffCommand() {
    return {"diff",
            "A B",
            "Tell what has changed between two models; the status is 1 if anything has",
            {jsonOption, formatOption},
            showDifferences};
}

}  // namespace netloupe::cli
