#include <algorithm>
#include <numeric>

#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/joining.h"

namespace netloupe::shapes {
namespace {

constexpr std::int64_t longestSequence = 1024;

void giveItems(Call& call, Facts items) {
    need(std::ssize(items) <= longestSequence);
    call.output().items = std::make_shared<const Facts>(std::move(items));
}

const Facts& itemsIn(const Fact& sequence) {
    need(sequence.items != nullptr);
    return *sequence.items;
}

void makeSequence(Call& call) {
    call.output().isSequence = true;
    Facts items = call.inputs();
    need(std::ranges::none_of(items, &Fact::isSequence));
    giveItems(call, std::move(items));
}

void splitToSequence(Call& call) {
    call.output().isSequence = true;
    const Extents& shape = shapeIn(call.subject());
    const std::size_t axis = axisIn(call.integer("axis", 0), shape.size());
    Extents sizes = call.hasInput(1) ? call.extents("split") : Extents{1};
    if (!call.hasInput(1) || shapeIn(call.input(1)).empty()) {
        // The standard and the runtime disagree on whether such parts lose their axis.
        need(!call.hasInput(1) || call.integer("keepdims", 1) != 0);
        const Extent size = sizes.at(0);
        const std::int64_t count = numberIn(ceilDivide(shape[axis], size));
        need(count > 0 && count <= longestSequence);
        sizes.assign(count, size);
        sizes.back() = shape[axis] - size * (count - 1);
    }
    need(std::ranges::all_of(sizes, [](const Extent& size) { return size.number().value_or(0) >= 0; }));
    giveItems(call, partsOf(call.subject(), axis, sizes, !call.hasInput(1) && call.integer("keepdims", 1) == 0));
}

void insertItem(Call& call) {
    call.output().isSequence = true;
    Facts items = itemsIn(call.subject());
    const std::int64_t position = call.integer("position", std::ssize(items));
    need(!call.input(1).isSequence);
    items.insert(items.begin() + (position == std::ssize(items) ? items.size() : axisIn(position, items.size())),
                 call.input(1));
    giveItems(call, std::move(items));
}

void eraseItem(Call& call) {
    call.output().isSequence = true;
    Facts items = itemsIn(call.subject());
    items.erase(items.begin() + axisIn(call.integer("position", -1), items.size()));
    giveItems(call, std::move(items));
}

void pickItem(Call& call) {
    const Facts& items = itemsIn(call.subject());
    need(!items.empty());
    // This stands if the position is unknown.
    call.output() = std::accumulate(items.begin(), items.end(), items[0], commonTo);
    call.output() = items[axisIn(call.integer("position"), items.size())];
}

void countItems(Call& call) {
    call.output().shape = Extents();
    call.output().setElements({Element::of(std::ssize(itemsIn(call.subject())))});
}

void joinItems(Call& call) {
    joinParts(call.output(), itemsIn(call.subject()), call.integer("axis"), call.flag("new_axis"));
}

}  // namespace

Rules sequenceRules() {
    static constexpr Rule rules[] = {
        {"sequence", makeSequence},
        {"split_to_sequence", splitToSequence, "axis split keepdims"},
        {"insert_item", insertItem, "position"},
        {"erase_item", eraseItem, "position"},
        {"pick_item", pickItem, "position"},
        {"count_items", countItems},
        {"join_items", joinItems, "axis new_axis"},
    };
    return rules;
}

}  // namespace netloupe::shapes
