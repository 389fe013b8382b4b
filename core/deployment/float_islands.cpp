#include "core/deployment/float_islands.h"

#include <algorithm>
#include <set>

namespace netloupe {
namespace {

constexpr std::size_t noIsland = SIZE_MAX;

bool onlyConverts(const Node& node) {
    return hasTrait(node, Trait::Quantizes) || hasTrait(node, Trait::Dequantizes);
}

bool computesInFloat(const DescribedLayers& described, LayerId id) {
    const std::string& precision = described[id].precision;
    return precision.find("float") != std::string::npos && !isQuantizedPrecision(precision) &&
           !onlyConverts(described.graph()[described.layers[id].main()]);
}

/// By layer. Islands are numbered in the order of their first layers.
std::vector<std::size_t> numberIslands(const DescribedLayers& described) {
    std::vector<std::size_t> islands(described.entries.size(), noIsland);
    std::size_t count = 0;
    for (std::size_t first = 0; first < islands.size(); ++first) {
        const bool isNew = islands[first] == noIsland && computesInFloat(described, idAt<LayerId>(first));
        for (std::vector waiting(isNew ? 1 : 0, first); !waiting.empty();) {
            const std::size_t layer = waiting.back();
            waiting.pop_back();
            if (islands[layer] == noIsland && computesInFloat(described, idAt<LayerId>(layer))) {
                islands[layer] = count;
                std::ranges::transform(described.entries[layer].sources, std::back_inserter(waiting), indexOf<LayerId>);
                std::ranges::transform(described.entries[layer].users, std::back_inserter(waiting), indexOf<LayerId>);
            }
        }
        count += isNew ? 1 : 0;
    }
    return islands;
}

/// The node that makes real numbers of the value: its producer or, after an integer product, a cast within its layer.
NodeId conversionBefore(const DescribedLayers& described, ValueId value) {
    const Graph& graph = described.graph();
    constexpr int mostSteps = 8;
    // Real numbers can be cut or moved before anything computes with them.
    const auto onlyMoves = [&](NodeId node) {
        const OperatorKind kind = kindOf(graph[node]);
        const bool moves = hasTrait(graph[node], Trait::ChangesOnlyLayout) || kind == OperatorKind::Slice ||
                           kind == OperatorKind::Split;
        return moves && graph[node].input(0) != noValue && !described.layers.isHelper(node) &&
               !computesInFloat(described, described.layers.layerOf(node));
    };
    NodeId producer = graph[value].producer;
    for (int steps = 0; steps < mostSteps && producer != noNode && onlyMoves(producer); ++steps) {
        producer = graph[graph[producer].input(0)].producer;
    }
    if (producer == noNode || described.layers.isHelper(producer)) {
        return noNode;
    }
    if (hasTrait(graph[producer], Trait::Dequantizes)) {
        return producer;
    }
    const LayerId source = described.layers.layerOf(producer);
    const IdList<NodeId>& nodes = described.layers[source].nodes;
    const auto cast =
        std::ranges::find_if(nodes, [&](NodeId node) { return kindOf(graph[node]) == OperatorKind::Cast; });
    return cast != nodes.end() && isQuantizedPrecision(described[source].precision) ? *cast : noNode;
}

void addSurroundings(FloatIsland& island, const DescribedLayers& described) {
    const Graph& graph = described.graph();
    std::set<NodeId> before;
    std::set<NodeId> after;
    Cost cost;
    for (const LayerId layer : island.layers) {
        for (const NodeId node : described.layers[layer].nodes) {
            cost += described.findings->costs[indexOf(described.graphId)][indexOf(node)];
            if (onlyConverts(graph[node])) {
                continue;
            }
            graph[node].forEachInput([&](ValueId input) { before.insert(conversionBefore(described, input)); });
            for (const ValueId output : graph[node].outputs) {
                if (output != noValue) {
                    std::ranges::copy_if(graph[output].consumers, std::inserter(after, after.end()),
                                         [&](NodeId user) { return hasTrait(graph[user], Trait::Quantizes); });
                }
            }
        }
    }
    before.erase(noNode);
    island.conversionsIn.assign(before.begin(), before.end());
    island.conversionsOut.assign(after.begin(), after.end());
    island.macs = cost.withoutMacs == 0 ? std::optional(cost.macs) : std::nullopt;
}

}  // namespace

bool isQuantizedPrecision(std::string_view precision) {
    const bool isNarrowFloat = precision.starts_with("float8") || precision.starts_with("float4");
    const bool isInteger = precision.starts_with("int") || precision.starts_with("uint");
    return isNarrowFloat || (isInteger && !precision.ends_with("32") && !precision.ends_with("64"));
}

bool computesOnCodes(const DescribedLayers& described) {
    return std::ranges::any_of(described.entries, [](const DescribedLayers::Entry& entry) {
        return entry.hasProduct && isQuantizedPrecision(entry.precision);
    });
}

bool mayComputeOnCodes(const Graph& graph) {
    const auto isCodes = [](const Value& value) {
        return value.details->quantization || isQuantizedPrecision(value.type->dtype.name());
    };
    return std::ranges::any_of(graph.nodes, onlyConverts) || std::ranges::any_of(graph.values, isCodes);
}

std::vector<FloatIsland> floatIslandsOf(const DescribedLayers& described) {
    if (!computesOnCodes(described)) {
        return {};
    }
    const std::vector<std::size_t> numbers = numberIslands(described);
    std::vector<FloatIsland> islands;
    for (std::size_t layer = 0; layer < numbers.size(); ++layer) {
        if (numbers[layer] != noIsland) {
            islands.resize(std::max(islands.size(), numbers[layer] + 1));
            islands[numbers[layer]].layers.push_back(idAt<LayerId>(layer));
        }
    }
    std::ranges::for_each(islands, [&](FloatIsland& island) { addSurroundings(island, described); });
    return islands;
}

}  // namespace netloupe
