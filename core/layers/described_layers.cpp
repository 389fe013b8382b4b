#include "core/layers/described_layers.h"

#include <algorithm>

namespace netloupe {

namespace {

std::vector<std::size_t> hashedNamesOf(const Graph& graph, const Layer& layer, std::span<const ValueId> inputs) {
    constexpr std::size_t mostNodes = 64;
    std::vector<std::size_t> hashes;
    const auto add = [&](const std::string& name) {
        if (!name.empty()) {
            hashes.push_back(std::hash<std::string>()(name));
        }
    };
    add(moduleNameOf(graph, layer));
    add(graph[layer.main()].name);
    for (const NodeId node : std::span<const NodeId>(layer.nodes).first(std::min(layer.nodes.size(), mostNodes))) {
        add(graph[node].firstOutput() != noValue ? graph[graph[node].firstOutput()].name : "");
    }
    for (const ValueId input : inputs.first(std::min(inputs.size(), mostNodes))) {
        const NodeId producer = graph[input].producer;
        add(producer == noNode || kindOf(graph[producer]) == OperatorKind::Input ? graph[input].name : "");
    }
    std::ranges::sort(hashes);
    hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
    return hashes;
}

}  // namespace

std::size_t DescribedLayers::Entry::namesSharedWith(const Entry& other) const {
    return std::ranges::count_if(names,
                                 [&](std::size_t name) { return std::ranges::binary_search(other.names, name); });
}

const LayerWeight* DescribedLayers::Entry::matrix() const {
    const auto found = std::ranges::find(weights, InputRole::Weight, &LayerWeight::role);
    if (found == weights.end() || found->shape.size() < 2 || found->values->elementCount() == 0) {
        return nullptr;
    }
    return hasProduct ? &*found : nullptr;
}

DescribedLayers::DescribedLayers(FindingsPtr analysed, GraphId id, const Progress& progress)
    : findings(std::move(analysed)), graphId(id), layers(findLayers(*findings->model, id, progress)) {
    LayerFacts facts(*findings->model, id, layers, findings->shapes);
    for (const Layer& layer : layers.all) {
        progress.throwIfCancelled();
        const auto own = idAt<LayerId>(entries.size());
        Entry& entry = entries.emplace_back(Entry{facts.weightsOf(own)});
        entry.precision = facts.precisionOf(own, entry.weights);
        entry.hasProduct =
            layer.family() == PartFamily::Embedding || hasTrait(graph()[layer.main()], Trait::HasProducts);
        const std::vector<ValueId> inputs = facts.inputsOf(own);
        entry.names = hashedNamesOf(graph(), layer, inputs);
        for (const ValueId input : inputs) {
            if (const NodeId producer = graph()[input].producer; producer != noNode && !layers.isHelper(producer)) {
                entry.sources.push_back(layers.layerOf(producer));
            }
        }
    }
    for (std::size_t layer = 0; layer < entries.size(); ++layer) {
        for (const LayerId source : entries[layer].sources) {
            std::vector<LayerId>& users = entries[indexOf(source)].users;
            if (users.empty() || users.back() != idAt<LayerId>(layer)) {
                users.push_back(idAt<LayerId>(layer));
            }
            entries[layer].depth = std::max(entries[layer].depth, entries[indexOf(source)].depth + 1);
        }
    }
}

std::string DescribedLayers::precisionText(LayerId id) const {
    const Entry& entry = (*this)[id];
    const LayerWeight* matrix = entry.matrix();
    if (matrix == nullptr || entry.precision.ends_with(matrix->precision)) {
        return entry.precision;
    }
    return (entry.precision.empty() ? "" : entry.precision + ", ") + matrix->precision + " weights";
}

}  // namespace netloupe
