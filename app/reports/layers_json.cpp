#include "app/reports/layers_json.h"

#include <unordered_map>

#include "core/layers/layer_title.h"
#include "core/model/meaning.h"
#include "core/model/unpacked_tensor.h"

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

void addLayersToJson(Json& json, JsonWriters& lists, const Findings& findings, GraphId graph) {
    const auto found = std::make_shared<const Layers>(findLayers(*findings.model, graph));
    const Layers& layers = *found;
    const auto facts = std::make_shared<LayerFacts>(*findings.model, graph, layers, findings.shapes);
    json["layers"] = {};
    lists["layers"] = listWriter(
        layers.all.size(), [found, facts](std::size_t index) { return layerToJson(*facts, idAt<LayerId>(index)); });
    json["helper_nodes"] = Json::array();
    for (std::size_t node = 0; node < layers.helpers.size(); ++node) {
        if (layers.helpers[node]) {
            json["helper_nodes"].push_back(node);
        }
    }
}

void addArchitectureToJson(Json& json, const Findings& findings) {
    const Model& model = *findings.model;
    const Graph& graph = model[model.architecture->graph];
    std::unordered_map<std::string_view, std::size_t> positions;
    for (std::size_t index = 0; index < model[mainGraph].values.size(); ++index) {
        positions.emplace(model[mainGraph].values[index].name, index);
    }
    const Layers layers = findLayers(model, model.architecture->graph);
    LayerFacts facts(model, model.architecture->graph, layers, findings.shapes);
    json.update({{"reconstructed", true},
                 {"layers", Json::array()},
                 {"helper_nodes", Json::array()},
                 {"unplaced", idsToJson(model.architecture->unplaced)}});
    for (std::size_t index = 0; index < layers.all.size(); ++index) {
        Json layer = layerToJson(facts, idAt<LayerId>(index));
        for (const char* key : {"nodes", "inputs", "outputs", "weights"}) {
            layer.erase(key);
        }
        for (const NodeId node : layers.all[index].nodes) {
            const std::vector<InputRole> roles = rolesOf(graph[node]);
            for (std::size_t position = 0; position < roles.size(); ++position) {
                const Value& value = graph[graph[node].inputs[position]];
                if (!value.tensor) {
                    continue;
                }
                const Tensor& real = unpackedTensorOf(value);
                const InputRole role = roles[position] == InputRole::Data ? InputRole::Weight : roles[position];
                layer["weights"].push_back(
                    {{"role", roleNames()[indexOf(role)]},
                     {"value", positions.at(value.name)},
                     {"shape", real.shape},
                     {"precision", real.encoding.empty() ? std::string(value.tensor->dtype.name()) : real.encoding}});
            }
        }
        json["layers"].push_back(std::move(layer));
    }
}

}  // namespace netloupe
