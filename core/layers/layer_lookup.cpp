#include "core/layers/layer_lookup.h"

#include "core/analysis/lookup.h"
#include "core/layers/described_layers.h"
#include "core/layers/detail.h"
#include "core/layers/layer_facts.h"
#include "core/model/errors.h"

namespace netloupe {

std::vector<SearchAlias> layerAliases(const Model& model, GraphId graph, const Progress& progress) {
    std::vector<SearchAlias> aliases;
    for (const Layer& layer : findLayers(model, graph, progress).all) {
        const Node& main = model[graph][layer.main()];
        SearchAlias alias{Place::of(graph, layer.main()), layerName(model[graph], layer), partsText(layer)};
        if (alias.name != main.name || alias.type != main.shownType()) {
            aliases.push_back(std::move(alias));
        }
    }
    return aliases;
}

std::vector<SearchAlias> layerAliases(const DescribedLayers& described) {
    std::vector<SearchAlias> aliases;
    for (const Layer& layer : described.layers.all) {
        const auto id = idAt<LayerId>(aliases.size());
        aliases.push_back({Place::of(described.graphId, layer.main()), described.nameOf(id), partsText(layer),
                           described.precisionText(id)});
    }
    return aliases;
}

Place lookUpNodeOrLayer(const Model& model, std::optional<GraphId> graph, std::string_view choice) {
    try {
        return lookUpNode(model, graph, choice);
    } catch (const Error&) {
        for (const SearchAlias& layer : layerAliases(model, graph.value_or(openingGraph(model)))) {
            if (layer.name == choice && model[layer.place.graph][layer.place.node].name != choice) {
                return layer.place;
            }
        }
        throw;
    }
}

}  // namespace netloupe
