#include "core/diagram/bundles.h"

#include <algorithm>
#include <map>

#include "core/text/display_text.h"

namespace netloupe {
namespace {

using BundleKey = std::pair<BoxKind, std::string_view>;

struct Bundle {
    std::size_t size = 0;
    bool isOfAttention = false;
    Index box = noIndex;

    /// A detector's few numbered outputs each mean something of their own.
    bool isWorthIt() const { return size >= (isOfAttention ? 4 : 12); }
};

/// Nothing for a box that is no pill, or has no number in its name.
std::optional<BundleKey> bundleKeyOf(const Box& box, const Graph& graph) {
    if (box.kind != BoxKind::Input && box.kind != BoxKind::Output) {
        return std::nullopt;
    }
    const std::string_view name = graph[box.value].name;
    const std::size_t number = name.find_first_of("0123456789");
    return number != std::string_view::npos ? std::optional(BundleKey{box.kind, name.substr(0, number)}) : std::nullopt;
}

/// Edges that now have the same ends become one.
void joinEdges(Diagram& diagram, const std::vector<Index>& newIndices, const std::vector<bool>& isBundle) {
    std::map<std::pair<Index, Index>, std::size_t> joined;
    std::vector<Edge>& edges = diagram.edges;
    std::size_t kept = 0;
    for (Edge& edge : diagram.edges) {
        edge.from = newIndices[edge.from];
        edge.to = newIndices[edge.to];
        const bool isBundled = isBundle[edge.from] || isBundle[edge.to];
        const std::size_t index = isBundled ? joined.try_emplace({edge.from, edge.to}, kept).first->second : kept;
        if (index == kept) {
            edge.net = isBundle[edge.from] ? static_cast<Index>(diagram.boxes[edge.from].value) : edge.net;
            if (Edge& place = edges[kept++]; &place != &edge) {
                place = std::move(edge);
            }
        } else {
            edges[index].values.push_back(edge.values[0]);
        }
    }
    edges.resize(kept);
}

}  // namespace

void bundlePills(Diagram& diagram, const Graph& graph) {
    std::map<BundleKey, Bundle> bundles;
    // By box. There can be a million, so they are read as seldom as can be.
    std::vector<Bundle*> bundleOf;
    bundleOf.reserve(diagram.boxes.size());
    for (const Box& box : diagram.boxes) {
        const std::optional<BundleKey> key = bundleKeyOf(box, graph);
        bundleOf.push_back(key ? &bundles[*key] : nullptr);
        if (key) {
            ++bundleOf.back()->size;
        }
    }
    for (const Edge& edge : diagram.edges) {
        for (const auto& [pill, card] : {std::pair(edge.from, edge.to), {edge.to, edge.from}}) {
            if (Bundle* bundle = bundleOf[pill]; bundle != nullptr && !bundle->isOfAttention) {
                bundle->isOfAttention = diagram.boxes[card].category == Category::Attention;
            }
        }
    }
    if (std::ranges::none_of(bundles, [](const auto& entry) { return entry.second.isWorthIt(); })) {
        return;
    }
    std::vector<Box>& boxes = diagram.boxes;
    Index kept = 0;
    std::vector<Index> newIndices;
    std::vector<bool> isBundle(boxes.size());
    for (Box& place : boxes) {
        Bundle* const own = bundleOf[newIndices.size()];
        if (own == nullptr || !own->isWorthIt()) {
            place.parent = place.parent != noIndex ? newIndices[place.parent] : noIndex;
            newIndices.push_back(kept);
            if (Box& target = boxes[kept++]; &target != &place) {
                target = std::move(place);
            }
            continue;
        }
        const Box box = std::move(place);
        Bundle& bundle = *own;
        if (bundle.box == noIndex) {
            isBundle[kept] = true;
            bundle.box = kept++;
            boxes[bundle.box] = {
                .kind = box.kind,
                .isStack = true,
                .value = box.value,
                .title = shortened(bundleKeyOf(box, graph)->second, 30) + "*, " + counted(bundle.size, "value")};
        }
        boxes[bundle.box].bundle.push_back(box.value);
        std::ranges::copy(box.folded, std::back_inserter(boxes[bundle.box].folded));
        newIndices.push_back(bundle.box);
    }
    boxes.resize(kept);
    std::ranges::for_each(diagram.boxOfMember, [&](Index& box) { box = box != noIndex ? newIndices[box] : noIndex; });
    joinEdges(diagram, newIndices, isBundle);
}

}  // namespace netloupe
