#include "core/pages/captions.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/cost_text.h"
#include "core/model/titles.h"
#include "core/text/display_text.h"

namespace netloupe {

std::string sceneCaption(const Scene& scene) {
    const std::string layers = scene.layers ? counted(scene.layers->all.size(), "layer") + " of " : "";
    return fmt::format("{} · {}{}", scene.model->formatName, layers,
                       counted(scene.members.size(), scene.members.noun()));
}

std::string fallbackNotice(const Scene& scene) {
    if (scene.fallbackPieces == 0) {
        return {};
    }
    return "Graphviz could not lay out " + counted(scene.fallbackPieces, "part") +
           " of the graph; plain rows are used there, so more edges cross";
}

std::string graphCaption(const Model& model, GraphId id) {
    return fmt::format("{}  ({})", shortened(graphTitle(model, id), 48), counted(model[id].nodes.size(), "node"));
}

std::string breadcrumbOf(const Model& model, GraphId id) {
    if (const std::optional<Place>& parent = model[id].parent; parent && parent->node != noNode) {
        const Node& holder = model[parent->graph][parent->node];
        for (const Attribute& attribute : holder.attributes) {
            if (attribute.value.as<GraphId>() != nullptr && *attribute.value.as<GraphId>() == id) {
                return holder.shownType() + ' ' + attribute.name;
            }
        }
    }
    return graphTitle(model, id);
}

std::string costsCaption(const Findings& findings, GraphId id) {
    std::string caption;
    for (const auto& [label, text] : describeCost(totalOf(findings.costs[indexOf(id)]))) {
        caption += fmt::format("{}{} {}", caption.empty() ? "" : " · ", label, text);
    }
    if (findings.profile) {
        caption += ", " + findings.profile->summary();
    }
    return caption;
}

std::string weightsCaption(std::span<const WeightEntry> weights, std::size_t shown, bool isScanned) {
    const auto flagged = [&](std::string_view flag) {
        return std::ranges::count_if(
            weights, [&](const WeightEntry& weight) { return weight.flags().find(flag) != std::string::npos; });
    };
    const std::size_t further = std::ranges::count_if(weights, &WeightEntry::isFurtherReading);
    std::string caption = counted(weights.size() - further, "tensor");
    if (further > 0) {
        caption = fmt::format("{} for {}", counted(weights.size(), "row"), caption);
    }
    if (shown < weights.size()) {
        caption = fmt::format("{} of {}", shown, caption);
    }
    if (isScanned) {
        caption += fmt::format(": {} with NaN, {} with infinities, {} all zero", flagged("NaN"), flagged("infinite"),
                               flagged("all zero"));
    }
    if (const auto unread = flagged("no data") + flagged("unreadable"); unread > 0) {
        caption += fmt::format("; {} cannot be read", unread);
    }
    return caption;
}

std::string tensorCaption(std::string_view name, const Tensor& tensor) {
    return fmt::format("{}    {}    {}    {}", shortened(name, 90), shortened(typeText(tensor.type()), 60),
                       byteSize(tensor.storedBytes), tensor.encoding);
}

}  // namespace netloupe
