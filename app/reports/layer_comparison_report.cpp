#include "app/reports/layer_comparison_report.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/reports/text_table.h"
#include "core/pages/comparison_listings.h"

namespace netloupe {
namespace {

Json figureToJson(std::optional<double> figure) {
    return figure ? toJson(*figure) : Json();
}

void putErrors(Json& json, const ErrorSums& sums) {
    putIfSet(json, "cosine_similarity", figureToJson(sums.cosine()));
    json["sqnr_db"] = toJson(sums.signalToNoise());
    putIfSet(json, "max_abs_difference", figureToJson(sums.largestDifference()));
}

Json activationErrorToJson(const ActivationError& error) {
    if (!error.problem.empty()) {
        return {{"problem", error.problem}};
    }
    Json json = Json::object();
    putErrors(json, error.total);
    json["fall_db"] = toJson(error.fall);
    json["values"] = idsToJson(error.values);
    putIfSet(json, "axes_reordered", error.isRearranged);
    return json;
}

Json weightErrorToJson(const WeightError& weight, bool byChannel) {
    Json json{{"role", weight.role}};
    if (!weight.problem.empty()) {
        json["problem"] = weight.problem;
        return json;
    }
    putErrors(json, weight.total);
    putIfSet(json, "worst_channel", weight.channels.empty() ? Json() : Json(weight.worstChannel()));
    for (const ErrorSums& channel : byChannel ? std::span(weight.channels) : std::span<const ErrorSums>()) {
        json["channels"]["cosine_similarity"].push_back(figureToJson(channel.cosine()));
        json["channels"]["sqnr_db"].push_back(toJson(channel.signalToNoise()));
        json["channels"]["max_abs_difference"].push_back(figureToJson(channel.largestDifference()));
    }
    return json;
}

/// Of a layer that crosses the edge of a called graph, only the nodes beside its main one are listed.
Json sideToJson(const DescribedLayers& side, const FlattenedGraph& inlined, LayerId id) {
    const GraphId graph = inlined.originOf(side.layers[id].main()).graph;
    std::vector<NodeId> nodes;
    for (const NodeId node : side.layers[id].nodes) {
        if (const Place origin = inlined.originOf(node); origin.graph == graph) {
            nodes.push_back(origin.node);
        }
    }
    Json json{{"graph", indexOf(graph)}, {"name", side.nameOf(id)}};
    std::ranges::for_each(side.layers[id].parts, [&](const LayerPart& part) { json["parts"].push_back(part.name); });
    json["nodes"] = idsToJson(nodes);
    putIfSet(json, "precision", side[id].precision);
    putIfSet(json, "weight_precision", side[id].matrix() != nullptr ? side[id].matrix()->precision : "");
    return json;
}

}  // namespace

void writeLayerComparisonText(std::ostream& out, const LayerComparison& comparison) {
    constexpr std::size_t mostListed = 5;
    const PairListing weights = weightErrorListing(comparison);
    printListing(out, "\nLayers, and the worst by their weights", weights, std::min(weights.ranked, mostListed));
    if (comparison.recordings[0]) {
        const PairListing activations = activationErrorListing(comparison);
        printListing(out, "\nActivations, and where they fall most", activations,
                     std::min(activations.ranked, mostListed));
    }
}

Json layerPairToJson(const LayerComparison& comparison, const LayerComparison::Entry& entry, bool byChannel) {
    Json json = Json::object();
    for (const auto& [side, key] : {std::pair(0, "a"), {1, "b"}}) {
        if (entry.layers[side] != noLayer) {
            json[key] = sideToJson(comparison.sides[side], comparison.inlined[side], entry.layers[side]);
            putIfSet(json[key], "first_row", entry.isPartial ? Json(entry.firstRows[side]) : Json());
        }
    }
    putIfSet(json, "fused", entry.fusedSide ? Json(entry.fusedSide == 0 ? "a" : "b") : Json());
    putIfSet(json, "doubtful", entry.isDoubtful);
    std::ranges::for_each(entry.weights, [&](const WeightError& weight) {
        json["weights"].push_back(weightErrorToJson(weight, byChannel));
    });
    putIfSet(json, "activation", entry.activation ? activationErrorToJson(*entry.activation) : Json());
    return json;
}

}  // namespace netloupe
