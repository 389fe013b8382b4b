#include "app/reports/layers_json.h"

#include "core/layers/layer_title.h"

namespace netloupe {
namespace {

Json layerToJson(LayerFacts& facts, LayerId id) {
    const Layer& layer = facts.layers()[id];
    const std::vector<LayerWeight> weights = facts.weightsOf(id);
    Json json{{"name", layerName(facts.graph(), layer)}, {"label", layerTitle(facts, id, weights)}};
    std::ranges::for_each(layer.parts, [&](const LayerPart& part) { json["parts"].push_back(part.name); });
    json["nodes"] = idsToJson(layer.nodes);
    json["inputs"] = idsToJson(facts.inputsOf(id));
    json["outputs"] = idsToJson(facts.outputsOf(id));
    putIfSet(json, "precision", facts.precisionOf(id, weights));
    for (const LayerWeight& weight : weights) {
        json["weights"].push_back({{"role", roleNames()[indexOf(weight.role)]},
                                   {"value", indexOf(weight.value)},
                                   {"shape", weight.shape},
                                   {"precision", weight.precision}});
    }
    return json;
}

}  // namespace

void addLayersToJson(Json& json, const Findings& findings, GraphId graph) {
    const Layers layers = findLayers(*findings.model, graph);
    LayerFacts facts(*findings.model, graph, layers, findings.shapes);
    json["layers"] = Json::array();
    for (std::size_t index = 0; index < layers.all.size(); ++index) {
        json["layers"].push_back(layerToJson(facts, idAt<LayerId>(index)));
    }
    json["helper_nodes"] = Json::array();
    for (std::size_t node = 0; node < layers.helpers.size(); ++node) {
        if (layers.helpers[node]) {
            json["helper_nodes"].push_back(node);
        }
    }
}

}  // namespace netloupe
