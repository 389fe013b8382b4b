#include <algorithm>
#include <numeric>

#include "core/analysis/shapes/rules.h"

namespace netloupe::shapes {
namespace {

constexpr std::int64_t longestSequence = 1024;

Fact withNewAxis(Fact part, std::int64_t axis) {
    const Fact original = part;
    if (part.shape) {
        part.shape->insert(part.shape->begin() + axisIn(axis, part.shape->size() + 1), 1);
        part.takeElementsOf(original);
    }
    return part;
}

void join(Fact& result, Facts parts, std::int64_t givenAxis, bool onNewAxis) {
    if (onNewAxis) {
        std::ranges::for_each(parts, [&](Fact& part) { part = withNewAxis(part, givenAxis); });
    }
    // Some runtimes let an empty part have any shape.
    const auto isEmpty = [](const Fact& part) { return part.shape && productOf(*part.shape).number() == 0; };
    auto pattern = std::ranges::find_if(parts, [&](const Fact& part) { return part.shape && !isEmpty(part); });
    if (pattern == parts.end()) {
        pattern = std::ranges::find_if(parts, [](const Fact& part) { return part.shape.has_value(); });
    }
    need(pattern != parts.end());
    Extents shape = *pattern->shape;
    const std::size_t axis = axisIn(givenAxis, shape.size());
    Extent total = 0;
    for (const Fact& part : parts) {
        result.dtype = result.dtype.name().empty() ? part.dtype : result.dtype;
        if (!part.shape || (part.shape->size() != shape.size() && isEmpty(part))) {
            total = part.shape ? total : Extent();
            continue;
        }
        need(part.shape->size() == shape.size());
        for (std::size_t i = 0; i < shape.size() && !isEmpty(part); ++i) {
            shape[i] = i == axis ? shape[i] : agreed(shape[i], (*part.shape)[i]);
        }
        total = total + (*part.shape)[axis];
    }
    shape[axis] = total;
    result.shape = shape;
    if (!result.smallShape() || std::ranges::none_of(parts, &Fact::mayHaveElements)) {
        return;
    }
    std::erase_if(parts, isEmpty);
    result.computeElements([&](auto at) {
        Integers position(at.begin(), at.end());
        for (const Fact& part : parts) {
            if (const std::int64_t size = numberIn((*part.shape)[axis]); position[axis] >= size) {
                position[axis] -= size;
            } else {
                return part.elements() != nullptr ? (*part.elements())[offsetOf(position, *part.shape)] : Element();
            }
        }
        return Element();
    });
}

void concat(Call& call) {
    join(call.output(), call.inputs(), call.integer("axis"), call.flag("new_axis"));
}

Facts partsOf(const Fact& whole, std::size_t axis, const Extents& sizes, bool dropsAxis) {
    Facts parts;
    Extent start = 0;
    for (const Extent& size : sizes) {
        Fact& part = parts.emplace_back(whole);
        part.forgetElements();
        (*part.shape)[axis] = size;
        if (whole.mayHaveElements() && Extent(0).isAtMost(start) && start.number() &&
            (start + size).isAtMost((*whole.shape)[axis]) && whole.elements() != nullptr) {
            part.computeElements([&](auto at) {
                Integers position(at.begin(), at.end());
                position[axis] += *start.number();
                return (*whole.elements())[offsetOf(position, *whole.shape)];
            });
        }
        if (dropsAxis) {
            part.shape->erase(part.shape->begin() + axis);
        }
        start = start + size;
    }
    return parts;
}

Extents splitSizes(const Call& call, const Extent& whole) {
    const auto count = static_cast<std::int64_t>(call.outputCount());
    Extents sizes = call.has("split") ? call.extents("split") : Extents();
    if (call.word("convention") == "CAFFE" && !sizes.empty()) {
        sizes.push_back(whole);
        std::adjacent_difference(sizes.begin(), sizes.end(), sizes.begin());
    } else if (sizes.empty() || (sizes.size() == 1 && count > 1)) {
        need(call.word("convention") != "TORCH");
        sizes.assign(count, whole.number() ? ceilDivide(whole, count) : floorDivide(whole, count));
        // Only a split that may be uneven gives its last part the rest.
        need(whole.number() || !call.has("num_outputs") || (sizes[0] * count).equals(whole));
        sizes.back() = whole.number() ? whole - sizes[0] * (count - 1) : sizes[0];
    }
    const Extent given = std::accumulate(sizes.begin(), sizes.end(), Extent(0));
    if (const auto open = std::ranges::find(sizes, -1, &Extent::number); open != sizes.end()) {
        *open = whole - given - 1;
    } else {
        agreed(given, whole);
    }
    need(std::ssize(sizes) == count);
    return sizes;
}

void splitUp(Call& call) {
    const Extents& shape = shapeIn(call.subject());
    const std::size_t axis = axisIn(call.integer("axis", 0), shape.size());
    std::ranges::copy(partsOf(call.subject(), axis, Extents(call.outputCount()), false), call.outputs.begin());
    std::ranges::copy(partsOf(call.subject(), axis, splitSizes(call, shape[axis]), false), call.outputs.begin());
}

void unstack(Call& call) {
    const std::size_t axis = axisIn(call.integer("axis"), shapeIn(call.subject()).size());
    std::ranges::copy(partsOf(call.subject(), axis, Extents(call.outputCount(), 1), true), call.outputs.begin());
}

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
    call.output() = std::accumulate(items.begin(), items.end(), items[0], commonTo);
    call.output() = items[axisIn(call.integer("position"), items.size())];
}

void countItems(Call& call) {
    call.output().shape = Extents();
    call.output().setElements({Element::of(std::ssize(itemsIn(call.subject())))});
}

void joinItems(Call& call) {
    join(call.output(), itemsIn(call.subject()), call.integer("axis"), call.flag("new_axis"));
}

}  // namespace

Rules joiningRules() {
    return {{"concat", concat},
            {"split", splitUp},
            {"unstack", unstack},
            {"sequence", makeSequence},
            {"split_to_sequence", splitToSequence},
            {"insert_item", insertItem},
            {"erase_item", eraseItem},
            {"pick_item", pickItem},
            {"count_items", countItems},
            {"join_items", joinItems}};
}

}  // namespace netloupe::shapes
