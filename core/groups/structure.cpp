#include "core/groups/structure.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/layers/attention_heads.h"
#include "core/layers/layer_title.h"
#include "core/model/hashing.h"

namespace netloupe::groups {
namespace {

/// Blocks must not count as different only because shapes get lost on the way.
bool knowsAllHeads(const LayerFacts& facts) {
    return std::ranges::all_of(facts.layers().all, [&](const Layer& layer) {
        return layer.family() != PartFamily::Attention ||
               headsOf(facts, facts.layers().layerOf(layer.main()), layer.main()).count;
    });
}

}  // namespace

Structure::Structure(const FlowFacts& facts)
    : facts_(facts), scratch_(facts.graph.nodes.size()), ownHashes_(scratch_.size()) {
    if (facts.layers == nullptr) {
        std::ranges::for_each(facts.order, [&](NodeId node) { ownHashes_[indexOf(node)] = hashOfNode(node); });
        return;
    }
    LayerFacts layerFacts(facts.model, facts.graphId, *facts.layers, facts.plainShapes);
    const bool comparesHeads = knowsAllHeads(layerFacts);
    for (const NodeId unit : facts.order) {
        const LayerId layer = facts.layers->layerOf(unit);
        const std::vector<LayerWeight> weights = layerFacts.weightOutlinesOf(layer);
        // One block stands for all, so their cards must read alike.
        const bool isAttention = (*facts.layers)[layer].family() == PartFamily::Attention;
        std::size_t& hash = ownHashes_[indexOf(unit)];
        hash = isAttention ? typeHashOf(unit) : std::hash<std::string>()(layerTitle(layerFacts, layer, weights));
        if (isAttention && comparesHeads) {
            hash = mixIn(hash, *headsOf(layerFacts, layer, unit).count);
        }
        for (const LayerWeight& weight : weights) {
            hash = std::accumulate(weight.shape.begin(), weight.shape.end(), hash, mixIn);
            hash = mixIn(hash, std::hash<std::string>()(weight.precision));
        }
    }
}

std::size_t Structure::typeHashOf(NodeId unit) const {
    const Layers* layers = facts_.layers;
    return std::hash<std::string>()(layers != nullptr ? partsText((*layers)[layers->layerOf(unit)])
                                                      : facts_.graph[unit].shownType());
}

std::size_t Structure::hashOfNode(NodeId node) const {
    std::size_t hash = typeHashOf(node);
    facts_.graph[node].forEachInput([&](ValueId input) {
        if (const TensorPtr& tensor = facts_.model.definitionOf(facts_.graph[input]).tensor;
            tensor && tensor->elementCount() > 8) {
            hash = std::accumulate(tensor->shape.begin(), tensor->shape.end(), hash, mixIn);
        }
    });
    return hash;
}

bool Structure::mayOnlyPrepare(NodeId unit) const {
    const Category category = facts_.graph[unit].op->category;
    const PartFamily family =
        facts_.layers != nullptr ? (*facts_.layers)[facts_.layers->layerOf(unit)].family() : PartFamily::Other;
    return family == PartFamily::Mask ||
           (family == PartFamily::Other && (category == Category::Shaping || category == Category::Data));
}

std::size_t Structure::signatureOf(const Item& item) {
    std::vector<NodeId> nodes;
    item.collectNodes(nodes);
    std::erase_if(nodes, [&](NodeId node) { return !facts_.isLive(node); });
    // Each unit's hash covers all that leads to it within the item, so the sum does not depend on their order.
    std::size_t signature = 0;
    std::vector<std::size_t> sources;
    for (const NodeId id : nodes) {
        std::size_t hash = ownHashes_[indexOf(id)];
        sources.clear();
        facts_.forEachProducer(id, [&](NodeId producer) { sources.push_back(scratch_[indexOf(producer)]); });
        std::erase(sources, 0);
        // A layer reads one value with any number of its nodes.
        if (facts_.layers != nullptr) {
            std::ranges::sort(sources);
            sources.erase(std::unique(sources.begin(), sources.end()), sources.end());
        }
        hash = std::accumulate(sources.begin(), sources.end(), hash, mixIn);
        scratch_[indexOf(id)] = sources.empty() && mayOnlyPrepare(id) ? 0 : hash;
        signature += scratch_[indexOf(id)];
    }
    std::ranges::for_each(nodes, [&](NodeId node) { scratch_[indexOf(node)] = 0; });
    return signature;
}

std::vector<std::size_t> Structure::seamWidths(std::span<const Item> items) {
    std::vector<NodeId> nodes;
    // Counted from 1.
    std::vector<std::uint32_t> itemOfNode;
    for (std::uint32_t index = 0; index < items.size(); ++index) {
        items[index].collectNodes(nodes);
        itemOfNode.resize(nodes.size(), index + 1);
    }
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        scratch_[indexOf(nodes[at])] = itemOfNode[at];
    }
    // From the last item back, so that a unit is first reached from its last consumer. Its mark then goes.
    std::vector<std::size_t> widths(items.size() + 1);
    for (std::size_t at = nodes.size(); at-- > 0;) {
        facts_.forEachProducer(nodes[at], [&](NodeId producer) {
            if (std::size_t& source = scratch_[indexOf(producer)]; source != 0 && source < itemOfNode[at]) {
                ++widths[std::exchange(source, 0)];
                --widths[itemOfNode[at]];
            }
        });
    }
    std::ranges::for_each(nodes, [&](NodeId node) { scratch_[indexOf(node)] = 0; });
    std::partial_sum(widths.begin(), widths.end(), widths.begin());
    return widths;
}

}  // namespace netloupe::groups
