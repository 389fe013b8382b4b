#include <algorithm>
#include <array>

#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/joining.h"
#include "core/analysis/shapes/shape_arithmetic.h"

namespace netloupe::shapes {
namespace {

/// What is taken along one axis.
struct Stretch {
    Extent start = 0;
    Extent count;
    std::int64_t step = 1;
};

/// Exporters write "to the end" as the largest number of 32 or 64 bits.
constexpr std::int64_t endless = INT32_MAX - 1;

Extent clampedIndex(const Extent& index, const Extent& size, const Extent& lowest, const Extent& highest) {
    if (const std::int64_t number = index.number().value_or(0);
        !size.number() && (number >= endless || number <= -endless)) {
        return number > 0 ? highest : lowest;
    }
    if (Extent(0).isAtMost(index)) {
        return minimum(index, highest);
    }
    return index.isAtMost(-1) ? maximum(index + size, lowest) : Extent();
}

/// As Python slices; an absent bound is the respective end.
Stretch stretchOf(const Extent& size, const std::optional<Extent>& begin, const std::optional<Extent>& end,
                  std::int64_t step) {
    need(step != 0 && step != INT64_MIN);
    const Extent lowest = step > 0 ? 0 : -1;
    const Extent highest = size + lowest;
    Extent start = step > 0 ? lowest : highest;
    Extent stop = step > 0 ? highest : lowest;
    if (begin) {
        start = clampedIndex(*begin, size, 0, highest);
    }
    if (end) {
        stop = clampedIndex(*end, size, lowest, highest);
    }
    const Extent distance = step > 0 ? stop - start : start - stop;
    return {start, maximum(ceilDivide(distance, std::abs(step)), 0), step};
}

/// With the flag "plain_bounds_only", the count is unknown where runtimes depart from Python: for a bound before the
/// start, for an empty stretch with a step, and for a backward end that counts from the end, unless "as_slice" is set.
Stretch boundedStretch(const Call& call, const Extent& size, const std::optional<Extent>& begin,
                       const std::optional<Extent>& end, std::int64_t step) {
    Stretch stretch = stretchOf(size, begin, end, step);
    if (step < 0 && begin && (*begin + size).isAtMost(-1) && call.flag("empty_before_start")) {
        stretch.count = 0;
    }
    if (!call.flag("plain_bounds_only")) {
        return stretch;
    }
    const auto isBeforeStart = [&](const std::optional<Extent>& bound) {
        return bound && (*bound + size).isAtMost(-1);
    };
    const bool countsFromEnd = end && end->isAtMost(-1) && !isBeforeStart(end) && !call.flag("as_slice");
    const bool hasOddEnd = step > 0 ? isBeforeStart(end) : countsFromEnd;
    const bool isOdd = isBeforeStart(begin) || hasOddEnd || (step != 1 && stretch.count.number() == 0);
    return isOdd ? Stretch() : stretch;
}

std::vector<Stretch> wholeStretches(const Extents& shape) {
    std::vector<Stretch> stretches;
    std::ranges::transform(shape, std::back_inserter(stretches), [](const Extent& size) { return Stretch{0, size}; });
    return stretches;
}

Fact cutOut(const Fact& whole, const std::vector<Stretch>& stretches) {
    Fact part = whole;
    part.forgetElements();
    std::ranges::transform(stretches, part.shape->begin(), &Stretch::count);
    if (part.smallShape() && whole.elements() != nullptr) {
        part.computeElements([&](auto at) {
            Integers position;
            for (std::size_t axis = 0; axis < stretches.size(); ++axis) {
                position.push_back(
                    (stretches[axis].start + Extent(stretches[axis].step) * at[axis]).number().value_or(-1));
                if (position.back() < 0 || (*whole.shape)[axis].isAtMost(position.back())) {
                    return Element();
                }
            }
            return (*whole.elements())[offsetOf(position, *whole.shape)];
        });
    }
    return part;
}

Integers slicedAxes(const Call& call, std::size_t count) {
    Integers axes = call.integers("axes", axesFrom(0, count));
    need(axes.size() == count);
    return axes;
}

void slice(Call& call) {
    const Extents& shape = shapeIn(call.subject());
    call.output().shape = Extents(shape.size());
    const Extents starts = call.extents("starts");
    const Extents ends = call.extents("ends");
    const Integers axes = slicedAxes(call, starts.size());
    const Extents steps = call.has("steps") ? call.extents("steps") : Extents(starts.size(), 1);
    need(ends.size() == starts.size() && steps.size() == starts.size());
    std::vector<Stretch> stretches = wholeStretches(shape);
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const std::size_t axis = axisIn(axes[i], shape.size());
        stretches[axis] =
            steps[i].number() ? boundedStretch(call, shape[axis], starts[i], ends[i], *steps[i].number()) : Stretch();
    }
    call.output() = cutOut(call.subject(), stretches);
}

/// Each axis has bounds, and flags that say to ignore one, or to take one position and drop the axis.
void maskedSlice(Call& call) {
    const Extents& shape = shapeIn(call.subject());
    const auto listed = [&](std::string_view argument, std::int64_t absent) {
        Integers values = call.integers(argument, Integers(shape.size(), absent));
        need(values.size() == shape.size());
        return values;
    };
    const Integers starts = listed("starts", 0);
    const Integers ends = listed("ends", 0);
    const Integers steps = listed("strides", 1);
    const Integers fromFirst = listed("from_start", 0);
    const Integers toLast = listed("to_end", 0);
    const Integers drops = listed("drops", 0);
    Extents result;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        const std::int64_t far = steps[axis] > 0 ? INT64_MAX : -INT64_MAX;
        const std::int64_t near = steps[axis] > 0 ? 0 : -1;
        if (drops[axis] == 0) {
            result.push_back(boundedStretch(call, shape[axis], fromFirst[axis] != 0 ? near : starts[axis],
                                            toLast[axis] != 0 ? far : ends[axis], steps[axis])
                                 .count);
        }
    }
    need(!result.empty());
    call.output().shape = std::move(result);
}

void sliceBySize(Call& call) {
    const Extents& shape = shapeIn(call.subject());
    call.output().shape = Extents(shape.size());
    const Extents starts = call.extents("starts");
    const Extents sizes = call.extents("sizes");
    const Integers axes = slicedAxes(call, starts.size());
    need(sizes.size() == starts.size());
    std::vector<Stretch> stretches = wholeStretches(shape);
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const std::size_t axis = axisIn(axes[i], shape.size());
        const Extent start = fromStart(starts[i], shape[axis]);
        stretches[axis] = {start, sizes[i].number() == -1 ? shape[axis] - start : sizes[i]};
    }
    call.output() = cutOut(call.subject(), stretches);
}

/// Five masks say what each entry means. With "as_slice" there are axes in their place.
void stridedSlice(Call& call) {
    if (call.flag("as_slice")) {
        slice(call);
        return;
    }
    if (call.inputCount() == 5) {
        // The last input is written into the slice.
        call.output().shape = call.subject().shape;
        return;
    }
    need(call.inputCount() <= 4);
    const Extents& shape = shapeIn(call.subject());
    const Extents starts = call.extents("starts");
    const Extents ends = call.extents("ends");
    const Integers steps = call.integers("strides", Integers(starts.size(), 1));
    const Integers masks = call.integers("masks");
    need(ends.size() == starts.size() && steps.size() == starts.size() && masks.size() == 5 && starts.size() < 32);
    enum Mask { Begin, End, Ellipsis, NewAxis, Shrink };
    const auto isSet = [&](Mask mask, std::size_t entry) { return (masks[mask] >> entry & 1) != 0; };
    need(!call.flag("plain_bounds_only") || masks[Ellipsis] == 0 || masks[NewAxis] == 0);
    std::vector<Stretch> stretches = wholeStretches(shape);
    Extents result;
    std::size_t axis = 0;
    for (std::size_t entry = 0; entry < starts.size(); ++entry) {
        if (isSet(Ellipsis, entry)) {
            std::size_t later = 0;
            for (std::size_t next = entry + 1; next < starts.size(); ++next) {
                later += isSet(NewAxis, next) ? 0 : 1;
            }
            while (axis + later < shape.size()) {
                result.push_back(shape[axis++]);
            }
        } else if (isSet(NewAxis, entry)) {
            result.emplace_back(1);
        } else if (isSet(Shrink, entry)) {
            need(axis < shape.size());
            stretches[axis] = {fromStart(starts[entry], shape[axis]), 1};
            ++axis;
        } else {
            need(axis < shape.size());
            stretches[axis] =
                boundedStretch(call, shape[axis], isSet(Begin, entry) ? std::nullopt : std::optional(starts[entry]),
                               isSet(End, entry) ? std::nullopt : std::optional(ends[entry]), steps[entry]);
            result.push_back(stretches[axis++].count);
        }
    }
    result.insert(result.end(), shape.begin() + axis, shape.end());
    call.output().shape = result;
    call.output().takeElementsOf(cutOut(call.subject(), stretches));
}

/// What indexing does to one axis: it is cut, or an input picks from it.
struct AxisItem {
    Stretch stretch;
    const Fact* index = nullptr;
};

/// A record for each axis says which of begin, end, step and index follow among the inputs.
std::vector<AxisItem> axisItemsOf(const Call& call) {
    const Extents& shape = shapeIn(call.subject());
    const AttributeValue* records = call.attribute("items");
    need(records != nullptr && records->as<AttributeList>() != nullptr);
    std::vector<AxisItem> items;
    std::ranges::transform(shape, std::back_inserter(items), [](const Extent& size) { return AxisItem{{0, size}}; });
    std::size_t next = 1;
    for (const AttributeValue& record : *records->as<AttributeList>()) {
        const auto* fields = record.as<Attributes>();
        need(fields != nullptr && fields->size() == 5 && (*fields)[0].value.as<std::int64_t>() != nullptr);
        enum Part { Begin, End, Step, Index };
        std::array<std::optional<Extent>, 4> given;
        for (std::size_t i = 0; i < given.size(); ++i) {
            if (const bool* isGiven = (*fields)[i + 1].value.as<bool>(); isGiven != nullptr && *isGiven) {
                const Elements* elements = call.input(next++).elements();
                given[i] = elements != nullptr && elements->size() == 1 ? elements->front().whole : Extent();
            }
        }
        const std::size_t axis = axisIn(*(*fields)[0].value.as<std::int64_t>(), shape.size());
        if (given[Index]) {
            items[axis] = {{fromStart(*given[Index], shape[axis]), 1}, &call.input(next - 1)};
        } else {
            items[axis] = {stretchOf(shape[axis], given[Begin], given[End], numberIn(given[Step].value_or(1)))};
        }
    }
    return items;
}

void subtensor(Call& call) {
    std::vector<Stretch> stretches;
    Extents result;
    for (const AxisItem& item : axisItemsOf(call)) {
        stretches.push_back(item.stretch);
        if (item.index == nullptr) {
            result.push_back(item.stretch.count);
        }
    }
    call.output().shape = result.empty() ? Extents{1} : result;
    call.output().takeElementsOf(cutOut(call.subject(), stretches));
}

/// The indices broadcast. Their axes stand in place of those that they pick from, or first if those are
/// apart.
void indexByTensors(Call& call) {
    Extents result;
    Extents picked;
    std::optional<std::size_t> place;
    for (const AxisItem& item : axisItemsOf(call)) {
        if (item.index == nullptr) {
            result.push_back(item.stretch.count);
            continue;
        }
        picked = broadcastOf(picked, shapeIn(*item.index));
        place = place.value_or(result.size()) == result.size() ? result.size() : 0;
    }
    result.insert(result.begin() + place.value_or(0), picked.begin(), picked.end());
    call.output().shape = result;
}

/// The inputs after the subject are the sizes of the parts.
void splitByInputs(Call& call) {
    const std::size_t axis = axisIn(call.integer("axis"), shapeIn(call.subject()).size());
    need(call.inputCount() == call.outputCount() + 1);
    Extents sizes;
    for (const Fact& size : call.inputs(1)) {
        sizes.push_back(size.elements() != nullptr && size.elements()->size() == 1 ? size.elements()->front().whole
                                                                                   : Extent());
    }
    std::ranges::copy(partsOf(call.subject(), axis, sizes, false), call.outputs.begin());
}

/// Of each row. The sign of "count" only says from which end.
void topOfRows(Call& call) {
    const Extents& shape = shapeIn(call.subject());
    need(shape.size() == 2);
    if (call.flag("only_last")) {
        call.output().shape = Extents{shape[0]};
        return;
    }
    const Extent count = productOf(call.extents("count"));
    call.output(0).shape = call.output(1).shape = Extents{shape[0], minimum(maximum(count, count * -1), shape[1])};
}

}  // namespace

Rules slicingRules() {
    static constexpr Rule rules[] = {
        {"slice", slice, "starts ends axes steps plain_bounds_only empty_before_start as_slice"},
        {"masked_slice", maskedSlice,
         "starts ends strides from_start to_end drops plain_bounds_only empty_before_start"},
        {"slice_by_size", sliceBySize, "starts sizes axes"},
        {"strided_slice", stridedSlice,
         "starts ends strides masks plain_bounds_only empty_before_start as_slice axes steps"},
        {"subtensor", subtensor, "items"},
        {"index_by_tensors", indexByTensors, "items"},
        {"split_by_inputs", splitByInputs, "axis"},
        {"top_of_rows", topOfRows, "count only_last"},
    };
    return rules;
}

}  // namespace netloupe::shapes
