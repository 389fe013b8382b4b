#include <algorithm>

#include "app/reports/comparison_report.h"
#include "app/reports/deployment_json.h"
#include "app/reports/json_text.h"
#include "app/reports/layer_comparison_report.h"

namespace netloupe {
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
                                      {"cosine_similarity", weight.cosine},
                                      {"drift", weight.drift.relative()}}) {
        putIfSet(json, key, figure ? toJson(*figure) : Json());
    }
    json["stored_as"] = weight.storage;
    json["places"] = {placeToJson(weight.places[0]), placeToJson(weight.places[1])};
    putIfSet(json, "problem", weight.problem);
    for (const auto& [key, count] : {std::pair("new_nans", weight.newNans),
                                     {"new_infinities", weight.newInfinities},
                                     {"newly_finite", weight.newlyFinite}}) {
        putIfSet(json, key, count > 0 ? Json(count) : Json());
    }
    return json;
}

}  // namespace

void writeComparisonJson(std::ostream& out, const Comparison& comparison, const LayerComparison* layers,
                         bool byChannel) {
    const Json lists{{"added", Json::array()}, {"removed", Json::array()}, {"changed", Json::array()}};
    Json json{{"schema", jsonSchema},
              {"differs", comparison.differs()},
              {"complete", comparison.isComplete()},
              {"nodes", lists},
              {"values", lists},
              {"weights", Json::array()}};
    for (const Change& change : comparison.changes) {
        json[change.place().node != noNode ? "nodes" : "values"][std::string(change.verb())].push_back(
            changeToJson(comparison, change));
    }
    json["equal_weights"] = comparison.equalWeights;
    putIfSet(json, "unread", comparison.gaps);
    json["renamed"] = {{"nodes", comparison.renamedNodes}, {"values", comparison.renamedValues}};
    putIfSet(json, "reordered", comparison.isReordered);
    putIfSet(json, "metadata", comparison.metadata);
    json["layers"] = {};
    for (const ModuleDrift& module : comparison.driftByModule()) {
        Json& entry = json["modules"].emplace_back(Json{{"name", module.name}});
        putIfSet(entry, "drift", module.drift.relative() ? toJson(*module.drift.relative()) : Json());
        putIfSet(entry, "unmeasured", module.drift.unmeasured > 0 ? Json(module.drift.unmeasured) : Json());
    }
    if (layers != nullptr && layers->recordings[0]) {
        json["activations"] = {{"a", recordingToJson(*layers->recordings[0])},
                               {"b", recordingToJson(*layers->recordings[1])}};
    }
    const auto weightAt = [&](std::size_t index) { return weightToJson(comparison.weights[index]); };
    const auto layerAt = [&](std::size_t index) { return layerPairToJson(*layers, layers->entries[index], byChannel); };
    writeJson(out, json,
              {{"weights", listWriter(comparison.weights.size(), weightAt)},
               {"layers", listWriter(layers != nullptr ? layers->entries.size() : 0, layerAt)}});
}

}  // namespace netloupe
