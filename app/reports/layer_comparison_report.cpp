#include "app/reports/layer_comparison_report.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/reports/text_table.h"

namespace netloupe {
namespace {

/// By the largest difference, since a channel that is nearly zero has a poor SQNR and no effect.
std::size_t worstChannelOf(const WeightError& weight) {
    return std::ranges::max_element(weight.channels, {},
                                    [](const ErrorSums& sums) { return sums.largestDifference().value_or(HUGE_VAL); }) -
           weight.channels.begin();
}

Json figureToJson(std::optional<double> figure) {
    return figure ? toJson(*figure) : Json();
}

Json weightErrorToJson(const WeightError& weight, bool byChannel) {
    Json json{{"role", weight.role}};
    if (!weight.problem.empty()) {
        json["problem"] = weight.problem;
        return json;
    }
    putIfSet(json, "cosine_similarity", figureToJson(weight.total.cosine()));
    json["sqnr_db"] = toJson(weight.total.signalToNoise());
    putIfSet(json, "max_abs_difference", figureToJson(weight.total.largestDifference()));
    putIfSet(json, "worst_channel", weight.channels.empty() ? Json() : Json(worstChannelOf(weight)));
    for (const ErrorSums& channel : byChannel ? std::span(weight.channels) : std::span<const ErrorSums>()) {
        json["channels"]["cosine_similarity"].push_back(figureToJson(channel.cosine()));
        json["channels"]["sqnr_db"].push_back(toJson(channel.signalToNoise()));
        json["channels"]["max_abs_difference"].push_back(figureToJson(channel.largestDifference()));
    }
    return json;
}

Json sideToJson(const Side& side, LayerId id) {
    Json json{{"graph", indexOf(side.graphId)}, {"name", side.nameOf(id)}};
    std::ranges::for_each(side.layers[id].parts, [&](const LayerPart& part) { json["parts"].push_back(part.name); });
    json["nodes"] = idsToJson(side.layers[id].nodes);
    putIfSet(json, "precision", side[id].precision);
    putIfSet(json, "weight_precision", side[id].matrix() != nullptr ? side[id].matrix()->precision : "");
    return json;
}

}  // namespace

void writeLayerComparisonText(std::ostream& out, const LayerComparison& comparison) {
    constexpr std::size_t mostListed = 5;
    TextRows summary;
    std::ranges::transform(comparison.summary(), std::back_inserter(summary), [](const auto& entry) {
        return std::vector{entry.first, entry.second};
    });
    printTable(out, "\nLayers", summary);

    std::vector<const LayerComparison::Entry*> worst = comparison.worstFirst();
    worst.resize(std::min(worst.size(), mostListed));
    TextRows rows{{"layer", "role", "now", "SQNR, dB", "cosine", "largest difference", "in channel"}};
    for (const LayerComparison::Entry* entry : worst) {
        const WeightError& weight = *entry->worstWeight();
        rows.push_back({comparison.sides[0].nameOf(entry->layers[0]) + (entry->isDoubtful ? " (doubtful match)" : ""),
                        weight.role, comparison.sides[1].precisionText(entry->layers[1]),
                        fmt::format("{:.1f}", weight.total.signalToNoise()), figureText(weight.total.cosine(), 7),
                        figureText(weight.total.largestDifference(), 4),
                        weight.channels.empty() ? "-" : std::to_string(worstChannelOf(weight))});
    }
    printTable(out, "\nWorst layers", worst.empty() ? TextRows() : rows, 3);
}

Json layerComparisonToJson(const LayerComparison& comparison, bool byChannel) {
    Json list = Json::array();
    for (const LayerComparison::Entry& entry : comparison.entries) {
        Json& json = list.emplace_back(Json::object());
        for (const auto& [side, key] : {std::pair(0, "a"), {1, "b"}}) {
            if (entry.layers[side] != noLayer) {
                json[key] = sideToJson(comparison.sides[side], entry.layers[side]);
                putIfSet(json[key], "first_row", entry.isPartial ? Json(entry.firstRows[side]) : Json());
            }
        }
        putIfSet(json, "doubtful", entry.isDoubtful);
        std::ranges::for_each(entry.weights, [&](const WeightError& weight) {
            json["weights"].push_back(weightErrorToJson(weight, byChannel));
        });
    }
    return list;
}

}  // namespace netloupe
