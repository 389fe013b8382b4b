#include "core/groups/stacks.h"

#include <algorithm>
#include <set>

#include "core/groups/numbered_names.h"

namespace netloupe::groups {
namespace {

struct Block {
    std::size_t position = 0;
    std::size_t signature = 0;
    /// Blocks that differ only in their number are copies; q_proj and k_proj merely look alike.
    std::string stem;
    /// Only constants and shape arithmetic lie between it and the block before.
    bool followsClosely = false;

    bool isCopyOf(const Block& other) const { return signature == other.signature && stem == other.stem; }
};

std::vector<Block> blocksAmong(const std::vector<Item>& items, const FlowFacts& facts, Structure& structure) {
    constexpr std::size_t mostItemsBetweenBlocks = 64;
    std::vector<Block> blocks;
    bool isInterrupted = true;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (const std::size_t signature = items[i].isGroup() ? structure.signatureOf(items[i]) : 0; signature != 0) {
            const bool isNear = !isInterrupted && i - blocks.back().position <= mostItemsBetweenBlocks;
            blocks.push_back({i, signature, stemOf(items[i].name), isNear});
            isInterrupted = false;
        } else if (!items[i].isGroup() && facts.isLive(items[i].node)) {
            isInterrupted = true;
        }
    }
    return blocks;
}

bool haveEqualStems(const std::vector<Item>& items) {
    std::set<std::string> stems;
    return std::ranges::any_of(
        items, [&](const Item& item) { return item.isGroup() && !stems.insert(stemOf(item.name)).second; });
}

/// Some blocks that become one group, by their places among the blocks.
struct Run {
    std::size_t first = 0;
    std::size_t count = 0;
};

/// How many blocks from `first` on repeat with that period.
std::size_t lengthOfRun(std::span<const Block> blocks, std::size_t first, std::size_t period) {
    std::size_t end = first + 1;
    while (end < blocks.size() && blocks[end].followsClosely && blocks[end].stem == blocks[first].stem &&
           (end < first + period || blocks[end].isCopyOf(blocks[end - period]))) {
        ++end;
    }
    return (end - first) / period * period;
}

void groupRuns(std::vector<Item>& items, std::span<const Block> blocks, std::span<const Run> runs, bool areStacks) {
    if (runs.empty()) {
        return;
    }
    std::vector<Item> result;
    auto next = items.begin();
    for (const Run& run : runs) {
        const auto first = items.begin() + static_cast<std::ptrdiff_t>(blocks[run.first].position);
        const auto last = items.begin() + static_cast<std::ptrdiff_t>(blocks[run.first + run.count - 1].position);
        std::move(next, first, std::back_inserter(result));
        result.push_back(Item::groupOf({first, last + 1}));
        result.back().repeats = areStacks ? run.count : 0;
        next = last + 1;
    }
    std::move(next, items.end(), std::back_inserter(result));
    items = std::move(result);
}

/// As where windows shift in every other block.
void pairAlternatingBlocks(std::vector<Item>& items, std::span<const Block> blocks) {
    std::vector<Run> pairs;
    for (std::size_t first = 0; first + 3 < blocks.size();) {
        // "cv2.0" and "cv3.0" are two lists of blocks.
        const auto listOf = [&](std::size_t block) {
            const std::string_view name = items[blocks[block].position].name;
            return name.substr(0, name.find_last_not_of("0123456789") + 1);
        };
        const bool mayAlternate = !blocks[first].isCopyOf(blocks[first + 1]) && listOf(first) == listOf(first + 1);
        const std::size_t length = mayAlternate ? lengthOfRun(blocks, first, 2) : 0;
        for (std::size_t pair = first; length >= 4 && pair < first + length; pair += 2) {
            pairs.push_back({pair, 2});
        }
        first += length >= 4 ? length : 1;
    }
    groupRuns(items, blocks, pairs, false);
}

}  // namespace

bool stackEqualBlocks(std::vector<Item>& items, const FlowFacts& facts, Structure& structure) {
    // Signatures take a pass over all nodes, and only matter where names could be those of copies.
    if (!haveEqualStems(items)) {
        return false;
    }
    const std::size_t count = items.size();
    std::vector<Block> blocks = blocksAmong(items, facts, structure);
    pairAlternatingBlocks(items, blocks);
    if (items.size() < count) {
        blocks = blocksAmong(items, facts, structure);
    }
    std::vector<Run> stacks;
    for (std::size_t first = 0, length = 0; first < blocks.size(); first += length) {
        length = lengthOfRun(blocks, first, 1);
        if (length > 1) {
            stacks.push_back({first, length});
        }
    }
    groupRuns(items, blocks, stacks, true);
    return !stacks.empty();
}

void singleOutFirstBlocks(std::vector<Item>& items) {
    for (Item& item : items) {
        singleOutFirstBlocks(item.parts);
        // The blocks of a very long stack have been divided into stretches.
        if (item.repeats > 2 && item.parts.size() == item.repeats) {
            Item rest = Item::groupOf(std::span(item.parts).subspan(1));
            rest.repeats = item.repeats - 1;
            item.parts.resize(1);
            item.parts.push_back(std::move(rest));
        }
    }
}

}  // namespace netloupe::groups
