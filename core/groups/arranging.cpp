#include "core/groups/arranging.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/groups/numbered_names.h"
#include "core/groups/repetitions.h"
#include "core/groups/structure.h"

namespace netloupe::groups {
namespace {

/// More parts than this cannot be taken in at a glance.
constexpr std::size_t manyParts = 52;
constexpr std::size_t tooManyParts = 150;

Item groupOf(std::span<Item> parts, std::string name) {
    return {.name = std::move(name),
            .parts = {std::make_move_iterator(parts.begin()), std::make_move_iterator(parts.end())}};
}

class Arranger {
public:
    Arranger(const FlowFacts& facts, const Progress& progress)
        : facts_(facts), progress_(progress), structure_(facts) {}

    void arrange(std::vector<Item>& items, bool isRoot) {
        progress_.throwIfCancelled();
        const auto isLooseAndLive = [&](const Item& item) {
            return !item.isGroup() && facts_.classes[indexOf(item.node)] == NodeClass::Live;
        };
        const auto looseNodes = static_cast<std::size_t>(std::ranges::count_if(items, isLooseAndLive));
        const bool graphHasNoScopes = isRoot && std::ranges::none_of(items, &Item::isGroup);
        if (looseNodes > (graphHasNoScopes ? manyParts : tooManyParts)) {
            groupRepetitions(items);
        }
        for (Item& item : items) {
            if (item.isGroup()) {
                arrange(item.parts, false);
            }
        }
        const bool hasStack = stackEqualBlocks(items);
        const auto isMajorGroup = [&](const Item& item) {
            return item.isGroup() && (isRoot || item.holdsMoreThan(tooManyParts));
        };
        if (hasStack || std::ranges::any_of(items, isMajorGroup)) {
            gatherLooseNodes(items);
        }
        divide(items, isRoot ? manyParts : tooManyParts);
    }

private:
    void groupRepetitions(std::vector<Item>& items) {
        std::vector<std::size_t> outlines;
        std::ranges::transform(items, std::back_inserter(outlines), [&](const Item& item) {
            // What has a name of its own is no part of a nameless block.
            return item.isGroup() ? outlines.size() : structure_.typeHashOf(item.node);
        });
        std::vector<Item> result;
        auto next = items.begin();
        for (const Repetition& run : findRepetitions(outlines, structure_.seamWidths(items))) {
            const auto start = items.begin() + static_cast<std::ptrdiff_t>(run.start);
            std::move(next, start, std::back_inserter(result));
            for (next = start; next < start + static_cast<std::ptrdiff_t>(run.period * run.count);
                 next += static_cast<std::ptrdiff_t>(run.period)) {
                result.push_back(groupOf({next, run.period}, fmt::format("block {}", ++blocks_)));
            }
        }
        std::move(next, items.end(), std::back_inserter(result));
        items = std::move(result);
    }

    /// Only constants and shape arithmetic may lie between two blocks of a stack.
    bool endsStack(const Item& item, std::size_t signature, std::size_t itemsAfterBlock) const {
        constexpr std::size_t mostItemsBetweenBlocks = 64;
        if (item.isGroup()) {
            return signature != 0;
        }
        return facts_.classes[indexOf(item.node)] == NodeClass::Live || itemsAfterBlock > mostItemsBetweenBlocks;
    }

    bool stackEqualBlocks(std::vector<Item>& items) {
        std::vector<std::size_t> signatures;
        std::ranges::transform(items, std::back_inserter(signatures),
                               [&](const Item& item) { return item.isGroup() ? structure_.signatureOf(item) : 0; });
        // Blocks that differ only in their number are copies; q_proj and k_proj merely look alike.
        const auto stem = [&](std::size_t i) { return stemOf(items[i].name); };
        std::vector<Item> result;
        for (std::size_t first = 0, last = 0; first < items.size(); first = ++last) {
            std::size_t repeats = 1;
            for (std::size_t i = first + 1; signatures[first] != 0 && i < items.size(); ++i) {
                if (signatures[i] == signatures[first] && stem(i) == stem(first)) {
                    last = i;
                    ++repeats;
                } else if (endsStack(items[i], signatures[i], i - last)) {
                    break;
                }
            }
            if (repeats == 1) {
                result.push_back(std::move(items[first]));
                continue;
            }
            result.push_back(groupOf(std::span(items).subspan(first, last + 1 - first),
                                     rangeName(items[first].name, items[last].name)));
            result.back().repeats = repeats;
            divide(result.back().parts, tooManyParts);
        }
        const bool any = result.size() < items.size();
        items = std::move(result);
        return any;
    }

    /// Beside the layers, long runs of masks and positions would be most of what there is to see.
    void gatherLooseNodes(std::vector<Item>& items) {
        constexpr std::ptrdiff_t shortestRun = 6;
        for (Item& item : items) {
            // A module of one node, such as an embedding, must not get lost among them.
            if (!item.isGroup() && !item.name.empty() && facts_.graph[item.node].op->category == Category::Data) {
                item = groupOf({&item, 1}, item.name);
            }
        }
        std::vector<Item> result;
        for (auto first = items.begin(); first != items.end();) {
            const auto end = first->isGroup()
                                 ? first + 1
                                 : std::find_if(first, items.end(), [](const Item& item) { return item.isGroup(); });
            if (end - first >= shortestRun) {
                result.push_back(groupOf({first, end}, nameOfRange({first, end})));
                divide(result.back().parts, tooManyParts);
            } else {
                std::move(first, end, std::back_inserter(result));
            }
            first = end;
        }
        items = std::move(result);
    }

    std::string nameOfRange(std::span<const Item> items) const {
        const auto isNumbered = [](const Item& item) {
            return item.isGroup() && !item.name.starts_with("nodes @") && !item.name.starts_with("from ");
        };
        if (isNumbered(items.front()) && isNumbered(items.back())) {
            return rangeName(items.front().name, items.back().name);
        }
        std::vector<NodeId> nodes;
        std::ranges::for_each(items, [&](const Item& item) { item.collectNodes(nodes); });
        if (std::ranges::none_of(nodes,
                                 [&](NodeId node) { return facts_.classes[indexOf(node)] == NodeClass::Live; })) {
            return "shapes and constants";
        }
        if (std::ranges::none_of(items, &Item::isGroup)) {
            if (const ValueId input = firstGraphInputOf(nodes); input != noValue) {
                return "from " + facts_.graph[input].name;
            }
        }
        return fmt::format("nodes @{} to @{}", indexOf(nodes.front()), indexOf(nodes.back()));
    }

    /// The first value from outside the graph that a live one of the nodes reads, or noValue.
    ValueId firstGraphInputOf(std::span<const NodeId> nodes) const {
        for (const NodeId node : nodes) {
            for (const ValueId input : facts_.graph[node].inputs) {
                if (facts_.classes[indexOf(node)] == NodeClass::Live && input != noValue &&
                    facts_.graph[input].producer == noNode && !facts_.graph[input].tensor) {
                    return input;
                }
            }
        }
        return noValue;
    }

    void divide(std::vector<Item>& items, std::size_t limit) {
        if (items.size() > limit) {
            divideAt(items, structure_.seamWidths(items));
            std::ranges::for_each(items, [&](Item& part) { divide(part.parts, tooManyParts); });
        }
    }

    /// Into at most 24 stretches, each ending at the narrowest seam near its even share.
    void divideAt(std::vector<Item>& items, std::span<const std::size_t> widths) const {
        const std::size_t share = std::max<std::size_t>(items.size() / 16, 8);
        std::vector<Item> result;
        for (std::size_t first = 0, end = 0; first < items.size(); first = end) {
            end = items.size();
            if (first + share * 3 / 2 + 2 < items.size()) {
                const auto window = widths.subspan(first + share * 3 / 4, share * 3 / 4);
                end = &*std::ranges::min_element(window) - widths.data();
            }
            const std::span<Item> stretch = std::span(items).subspan(first, end - first);
            result.push_back(groupOf(stretch, nameOfRange(stretch)));
        }
        items = std::move(result);
    }

    const FlowFacts& facts_;
    const Progress& progress_;
    Structure structure_;
    std::size_t blocks_ = 0;
};

}  // namespace

void arrangeItems(std::vector<Item>& items, const FlowFacts& facts, const Progress& progress) {
    Arranger(facts, progress).arrange(items, true);
}

}  // namespace netloupe::groups
