#include "core/groups/content_names.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/layers/layer_title.h"
#include "core/text/display_text.h"

namespace netloupe::groups {
namespace {

std::string timesText(std::size_t count, std::string_view part) {
    return count > 1 ? fmt::format("{} × {}", groupedDigits(count), shortened(part, 24)) : shortened(part, 24);
}

/// The two that say most: those with weights first, and then the commonest.
std::string commonestParts(const Graph& graph, const Layers& layers, std::span<const LayerId> held) {
    struct Tally {
        bool isTelling = false;
        std::size_t count = 0;
    };
    std::map<std::string_view, Tally> tallies;
    for (const LayerId id : held) {
        const Layer& layer = layers[id];
        Tally& tally = tallies[layer.parts[0].name];
        tally.isTelling = (layer.family() != PartFamily::Other && layer.family() != PartFamily::Activation) ||
                          graph[layer.main()].op->category == Category::Layer;
        ++tally.count;
    }
    std::vector<std::pair<std::string_view, Tally>> ranked(tallies.begin(), tallies.end());
    std::ranges::stable_sort(ranked, std::greater(),
                             [](const auto& entry) { return std::pair(entry.second.isTelling, entry.second.count); });
    std::string text = timesText(ranked[0].second.count, ranked[0].first);
    if (ranked.size() > 1) {
        text += " + " + timesText(ranked[1].second.count, ranked[1].first);
    }
    return ranked.size() > 2 ? text + " + …" : text;
}

}  // namespace

std::string ContentNames::convolutionsText(std::span<const LayerId> convolutions) {
    std::vector<std::int64_t> widths;
    for (const LayerId id : convolutions) {
        widths.push_back(outputChannelsOf(*layerFacts_, id, layerFacts_->weightOutlinesOf(id)).value_or(0));
    }
    const std::string text = timesText(convolutions.size(), layerFacts_->layers()[convolutions[0]].parts[0].name);
    const auto [least, most] = std::ranges::minmax(widths);
    if (least <= 0) {
        return text;
    }
    return least == most ? text + ", " + counted(most, "channel")
                         : fmt::format("{}, {} to {} channels", text, least, most);
}

std::string ContentNames::nameOf(const Item& group) {
    if (!layerFacts_) {
        const Layers& found = facts_.layers != nullptr
                                  ? *facts_.layers
                                  : ownLayers_.emplace(findLayers(facts_.model, facts_.graphId, progress_));
        layerFacts_.emplace(facts_.model, facts_.graphId, found, facts_.plainShapes);
    }
    const Layers& layers = layerFacts_->layers();
    std::vector<NodeId> nodes;
    group.collectNodes(nodes);
    // The blocks of a stack are equal, so the first share of its units is one of them.
    nodes.resize(nodes.size() / std::max<std::size_t>(group.repeats, 1));
    std::erase_if(nodes, [&](NodeId node) { return layers.isHelper(node); });
    std::vector<LayerId> held(nodes.size());
    std::ranges::transform(nodes, held.begin(), [&](NodeId node) { return layers.layerOf(node); });
    std::ranges::sort(held);
    held.erase(std::unique(held.begin(), held.end()), held.end());
    if (held.empty()) {
        return "shapes and constants";
    }
    std::map<PartFamily, std::vector<LayerId>> byFamily;
    for (const LayerId id : held) {
        byFamily[layers[id].partOf(PartFamily::Attention) != nullptr ? PartFamily::Attention : layers[id].family()]
            .push_back(id);
    }
    const std::vector<LayerId>& linear = byFamily[PartFamily::Linear];
    const auto isActivated = [&](LayerId id) { return layers[id].partOf(PartFamily::Activation) != nullptr; };
    const bool hasPerceptron = linear.size() >= 2 && std::ranges::any_of(linear, isActivated);
    if (const std::vector<LayerId>& attention = byFamily[PartFamily::Attention]; !attention.empty()) {
        return timesText(attention.size(), layers[attention[0]].partOf(PartFamily::Attention)->name) +
               (hasPerceptron ? " + MLP" : "");
    }
    if (!byFamily[PartFamily::Convolution].empty()) {
        return convolutionsText(byFamily[PartFamily::Convolution]);
    }
    return hasPerceptron && linear.size() <= 3 ? "MLP" : commonestParts(facts_.graph, layers, held);
}

}  // namespace netloupe::groups
