#include "app/reports/deployment_json.h"

#include "core/deployment/float_islands.h"
#include "core/pages/deployment_totals.h"

namespace netloupe {
namespace {

void putDeploymentTotals(Json& json, const DeploymentTotals& totals) {
    Json& listed = json["totals"];
    putIfSet(listed, "learned_parameters", totals.learnedParameters ? toJson(*totals.learnedParameters) : Json());
    putIfSet(listed, "macs_formula", totals.macsFormula.value_or(""));
    const LiveMemory& memory = totals.memory;
    if (memory.uncounted > 0) {
        listed["peak_activation_uncounted_values"] = toJson(memory.uncounted);
    } else if (!memory.steps.empty()) {
        listed["peak_activation_bytes"] = toJson(memory.peak());
        json["peak"]["node"] = indexOf(memory.steps[memory.peakStep()]);
        for (const LiveMemory::Lifetime& alive : memory.aliveAt(memory.peakStep())) {
            json["peak"]["values"].push_back(indexOf(alive.value));
        }
    }
}

Json islandToJson(const DescribedLayers& described, const FloatIsland& island) {
    Json json{{"graph", indexOf(described.graphId)}, {"nodes", Json::array()}};
    for (const LayerId layer : island.layers) {
        json["layers"].push_back(described.nameOf(layer));
        std::ranges::for_each(described.layers[layer].nodes,
                              [&](NodeId node) { json["nodes"].push_back(indexOf(node)); });
    }
    json["conversions_in"] = idsToJson(island.conversionsIn);
    json["conversions_out"] = idsToJson(island.conversionsOut);
    putIfSet(json, "macs", island.macs ? toJson(*island.macs) : Json());
    return json;
}

Json supportToJson(const Support& support) {
    Json json{
        {"unsupported_nodes", support.unsupportedNodes()}, {"pieces", support.pieces}, {"unsupported", Json::array()}};
    for (const Support::Lack& lack : support.lacks) {
        Json& entry = json["unsupported"].emplace_back(Json{{"type", lack.type}});
        std::ranges::transform(lack.nodes, std::back_inserter(entry["places"]), placeToJson);
    }
    return json;
}

}  // namespace

Json recordedToJson(const ModelReport& report, const Place& place) {
    const RecordedValue* found = report.attachments.recording ? report.attachments.recording->find(place) : nullptr;
    if (found == nullptr) {
        return {};
    }
    const RecordedValue& value = *found;
    Json json{{"dtype", value.tensor->dtype.name()}, {"shape", value.tensor->shape}};
    putIfSet(json, "problem", value.problem);
    if (const std::optional<Statistics>& statistics = value.statistics) {
        if (statistics->finite > 0) {
            json.update({{"min", toJson(*statistics->min)},
                         {"max", toJson(*statistics->max)},
                         {"mean", toJson(statistics->mean)},
                         {"deviation", toJson(statistics->deviation)}});
        }
        json.update({{"zeros", statistics->zeros}, {"nans", statistics->nans}, {"infinities", statistics->infinities}});
    }
    return json;
}

Json recordingToJson(const Recording& recording) {
    Json json{{"matched", recording.values.size()}, {"unmatched", recording.unmatched}};
    putIfSet(json, "of_other_size", recording.ofOtherSize);
    putIfSet(json, "unread", recording.problems);
    for (const auto& [key, value] :
         {std::pair("first_nan", recording.firstWithNan()), {"first_infinity", recording.firstWithInfinity()}}) {
        if (value != nullptr) {
            json[key] = placeToJson(value->place);
            json[key]["name"] = recording.nameOf(*value);
        }
    }
    return json;
}

void addDeploymentToJson(Json& json, const ModelReport& report) {
    const DeploymentTotals totals(*report.findings, std::nullopt);
    putDeploymentTotals(json, totals);
    if (totals.architecture != nullptr) {
        json["totals"]["active_parameters"] = totals.architecture->activeParameters;
        json["totals"]["bits_per_weight"] = totals.bitsPerWeight();
    }
    if (totals.cacheBytes > 0) {
        json["totals"].update({{"kv_cache_bytes", totals.cacheBytes}, {"kv_cache_tokens", totals.cachedTokens}});
    }
    if (const std::optional<DescribedLayers> described = report.quantizedLayers()) {
        json["float_islands"] = Json::array();
        for (const FloatIsland& island : floatIslandsOf(*described)) {
            json["float_islands"].push_back(islandToJson(*described, island));
        }
    }
    if (report.attachments.support) {
        json["support"] = supportToJson(*report.attachments.support);
    }
    if (const RecordingPtr& recording = report.attachments.recording) {
        json["activations"] = recordingToJson(*recording);
    }
}

}  // namespace netloupe
