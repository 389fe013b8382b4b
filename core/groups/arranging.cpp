#include "core/groups/arranging.h"

#include <algorithm>
#include <unordered_set>

#include "core/groups/numbered_names.h"
#include "core/groups/repetitions.h"
#include "core/groups/stacks.h"
#include "core/model/hashing.h"

namespace netloupe::groups {
namespace {

/// More parts than this cannot be taken in at a glance.
constexpr std::size_t manyParts = 52;
constexpr std::size_t tooManyParts = 150;
/// So many layers fit a window, and are read best without frames between them.
constexpr std::size_t layersOfABlock = 25;
/// A model of so many is read better as it is than in stretches that its author does not know.
constexpr std::size_t layersOfAnOverview = 120;

bool holdsStack(const Item& item) {
    return item.repeats > 0 || std::ranges::any_of(item.parts, holdsStack);
}

void flattenSmallGroups(std::vector<Item>& items) {
    for (Item& item : items) {
        if (!item.isGroup() || holdsStack(item) || item.holdsMoreThan(layersOfABlock)) {
            flattenSmallGroups(item.parts);
            continue;
        }
        std::vector<NodeId> nodes;
        item.collectNodes(nodes);
        item.parts = std::vector<Item>(nodes.size());
        std::ranges::transform(nodes, item.parts.begin(), [](NodeId node) { return Item{.node = node}; });
    }
}

/// Two cards take hardly more room than the box that would hide them.
void dissolvePairs(std::vector<Item>& items) {
    std::vector<Item> result;
    result.reserve(items.size());
    for (Item& item : items) {
        if (item.repeats == 0) {
            dissolvePairs(item.parts);
        }
        if (item.isGroup() && item.repeats == 0 && !item.holdsMoreThan(2)) {
            std::ranges::move(item.parts, std::back_inserter(result));
        } else {
            result.push_back(std::move(item));
        }
    }
    items = std::move(result);
}

bool repeatsAName(const std::vector<Item>& items) {
    std::unordered_set<std::string_view> names;
    return std::ranges::any_of(
        items, [&](const Item& item) { return !item.name.empty() && !names.insert(baseName(item.name)).second; });
}

class Arranger {
public:
    Arranger(const FlowFacts& facts, Structure structure, const Progress& progress)
        : facts_(facts), progress_(progress), structure_(std::move(structure)) {}

    void arrange(std::vector<Item>& items, bool isRoot) {
        progress_.throwIfCancelled();
        if (repeatsAName(items)) {
            groupCalls(items);
        }
        if (hasManyLooseUnits(items, isRoot)) {
            groupRepetitions(items);
        }
        for (Item& item : items) {
            if (item.isGroup()) {
                arrange(item.parts, false);
            }
        }
        const bool hasStack = stackEqualBlocks(items, facts_, structure_);
        std::ranges::for_each(items,
                              [&](Item& item) { divide(item.parts, item.repeats > 0 ? tooManyParts : SIZE_MAX); });
        const auto isMajorGroup = [&](const Item& item) {
            return item.isGroup() && (isRoot || item.holdsMoreThan(tooManyParts));
        };
        if (hasStack || std::ranges::any_of(items, isMajorGroup)) {
            gatherLooseUnits(items);
        }
        const std::size_t mostAtRoot = facts_.layers != nullptr ? layersOfAnOverview : manyParts;
        divide(items, isRoot ? mostAtRoot : tooManyParts);
    }

private:
    bool hasManyLooseUnits(const std::vector<Item>& items, bool isRoot) const {
        const auto isLooseAndLive = [&](const Item& item) { return !item.isGroup() && facts_.isLive(item.node); };
        const auto loose = static_cast<std::size_t>(std::ranges::count_if(items, isLooseAndLive));
        if (facts_.layers != nullptr) {
            return loose > layersOfABlock;
        }
        const bool graphHasNoScopes = isRoot && std::ranges::none_of(items, &Item::isGroup);
        return loose > (graphHasNoScopes ? manyParts : tooManyParts);
    }

    /// `isWanted` is asked with the items of the first copy.
    template <class IsWanted>
    void groupCopies(std::vector<Item>& items, std::span<const std::size_t> outlines, IsWanted isWanted) {
        std::vector<Item> result;
        std::size_t next = 0;
        const auto keepUpTo = [&](std::size_t end) {
            std::ranges::move(std::span(items).subspan(next, end - next), std::back_inserter(result));
            next = end;
        };
        for (const Repetition& run : findRepetitions(outlines, structure_.seamWidths(items))) {
            if (!isWanted(std::span(items).subspan(run.start, run.period))) {
                continue;
            }
            for (keepUpTo(run.start); next < run.start + run.period * run.count; next += run.period) {
                result.push_back(Item::groupOf(std::span(items).subspan(next, run.period)));
                result.back().name.clear();
            }
        }
        keepUpTo(items.size());
        items = std::move(result);
    }

    /// A module that is called many times passes through the same inner modules in each call.
    void groupCalls(std::vector<Item>& items) {
        std::vector<std::size_t> outlines;
        std::ranges::transform(items, std::back_inserter(outlines), [&](const Item& item) {
            return mixIn(std::hash<std::string_view>()(baseName(item.name)),
                         item.isGroup() ? 0 : structure_.typeHashOf(item.node));
        });
        groupCopies(items, outlines, [](std::span<const Item> copy) {
            return std::ranges::any_of(copy, [](const Item& item) { return !item.name.empty(); });
        });
    }

    void groupRepetitions(std::vector<Item>& items) {
        std::vector<std::size_t> outlines;
        std::ranges::transform(items, std::back_inserter(outlines), [&](const Item& item) {
            // What has a name of its own is no part of a nameless block.
            return item.isGroup() ? outlines.size() : structure_.outlineOf(item.node);
        });
        groupCopies(items, outlines, [](std::span<const Item>) { return true; });
    }

    bool isLearnedLayer(const Item& item) const {
        const Layers* layers = facts_.layers;
        const PartFamily family =
            layers != nullptr && !item.isGroup() ? (*layers)[layers->layerOf(item.node)].family() : PartFamily::Other;
        return family != PartFamily::Other && family != PartFamily::Mask && family != PartFamily::Activation;
    }

    /// Beside the blocks, long runs of masks and positions would be most of what there is to see.
    void gatherLooseUnits(std::vector<Item>& items) {
        constexpr std::ptrdiff_t shortestRun = 6;
        for (Item& item : items) {
            // A module of one node, such as an embedding, must not get lost among them.
            const bool isLoneModule = facts_.layers == nullptr && !item.isGroup() && !item.name.empty();
            if (isLoneModule && facts_.graph[item.node].op->category == Category::Data) {
                item = {.name = item.name, .parts = {item}};
            }
        }
        std::vector<Item> result;
        for (auto first = items.begin(); first != items.end();) {
            const auto end = first->isGroup()
                                 ? first + 1
                                 : std::find_if(first, items.end(), [](const Item& item) { return item.isGroup(); });
            if (end - first >= shortestRun &&
                std::none_of(first, end, [&](const Item& item) { return isLearnedLayer(item); })) {
                result.push_back(Item::groupOf({first, end}));
                divide(result.back().parts, tooManyParts);
            } else {
                std::move(first, end, std::back_inserter(result));
            }
            first = end;
        }
        items = std::move(result);
    }

    void divide(std::vector<Item>& items, std::size_t limit) {
        if (items.size() > limit) {
            divideAt(items, structure_.seamWidths(items));
            std::ranges::for_each(items, [&](Item& part) { divide(part.parts, tooManyParts); });
        }
    }

    /// Into at most 24 stretches, each ending at the narrowest seam near its even share.
    static void divideAt(std::vector<Item>& items, std::span<const std::size_t> widths) {
        const std::size_t share = std::max<std::size_t>(items.size() / 16, 8);
        std::vector<Item> result;
        for (std::size_t first = 0, end = 0; first < items.size(); first = end) {
            end = items.size();
            if (first + share * 3 / 2 + 2 < items.size()) {
                const auto window = widths.subspan(first + share * 3 / 4, share * 3 / 4);
                end = &*std::ranges::min_element(window) - widths.data();
            }
            result.push_back(Item::groupOf(std::span(items).subspan(first, end - first)));
        }
        items = std::move(result);
    }

    const FlowFacts& facts_;
    const Progress& progress_;
    Structure structure_;
};

}  // namespace

void arrangeItems(std::vector<Item>& items, const FlowFacts& facts, Structure structure, const Progress& progress) {
    Arranger(facts, std::move(structure), progress).arrange(items, true);
    if (facts.layers != nullptr) {
        flattenSmallGroups(items);
        dissolvePairs(items);
        singleOutFirstBlocks(items);
    }
}

}  // namespace netloupe::groups
