#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/shape_arithmetic.h"

namespace netloupe::shapes {
namespace {

/// Nothing if it is unknown or out of range.
std::optional<std::int64_t> indexAlong(const Element& index, const Extent& size) {
    const std::optional<std::int64_t> place = fromStart(index.whole, size).number();
    return place >= 0 && place < size.number() ? place : std::nullopt;
}

void gather(Call& call) {
    const Fact& table = call.subject();
    const Fact& indices = call.input(1);
    const Extents& shape = shapeIn(table);
    const std::size_t axis = axisIn(call.integer("axis", 0), shape.size());
    const std::int64_t given = call.integer("batch_dims", 0);
    const std::int64_t shared = given < 0 ? given + std::ssize(shapeIn(indices)) : given;
    need(shared >= 0 && shared <= std::ssize(shapeIn(indices)) && shared <= static_cast<std::int64_t>(axis));
    Extents result(shape.begin(), shape.begin() + axis);
    result.insert(result.end(), shapeIn(indices).begin() + shared, shapeIn(indices).end());
    result.insert(result.end(), shape.begin() + axis + 1, shape.end());
    call.output().shape = result;
    if (shared > 0 || !indices.mayHaveElements() || table.elements() == nullptr || indices.elements() == nullptr) {
        return;
    }
    const std::size_t indexRank = indices.shape->size();
    call.output().computeElements([&](auto at) {
        const std::optional<std::int64_t> index =
            indexAlong((*indices.elements())[offsetOf(at.subspan(axis, indexRank), *indices.shape)], shape[axis]);
        Integers position(at.begin(), at.begin() + axis);
        position.push_back(index.value_or(0));
        position.insert(position.end(), at.begin() + axis + indexRank, at.end());
        return index ? (*table.elements())[offsetOf(position, shape)] : Element();
    });
}

void gatherNd(Call& call) {
    const Extents& shape = shapeIn(call.subject());
    Extents result = shapeIn(call.input(1));
    need(!result.empty());
    const std::int64_t used = numberIn(result.back() + call.integer("batch_dims", 0));
    need(used >= 0 && used <= std::ssize(shape));
    result.pop_back();
    result.insert(result.end(), shape.begin() + used, shape.end());
    call.output().shape = result;
}

/// Exporters use it to replace entries of a shape, so that case is evaluated.
void scatterNd(Call& call) {
    Fact& result = call.output();
    result.shape = call.extents("shape");
    const Fact& indices = call.operand("indices", 1);
    const Fact& updates = call.operand("updates", 2);
    Fact base = call.subject();
    const std::string reduction = call.word("reduction");
    const bool overwrites = reduction.empty() || reduction == "none" || reduction == "-1";
    const bool isShortList = result.shape->size() == 1 && result.smallShape();
    if (!overwrites || !isShortList || indices.elements() == nullptr || updates.elements() == nullptr) {
        return;
    }
    if (call.inputCount() == 3 && call.binding().gives(CommonArgument::Subject)) {
        // Without a base it starts from zeros, and what a repeated index gives is left open.
        need(updates.elements()->size() == 1);
        base.shape = result.shape;
        base.computeElements([](auto) { return Element::of(0); });
    }
    need(base.elements() != nullptr && indices.elements()->size() == updates.elements()->size());
    Elements elements = *base.elements();
    for (std::size_t i = 0; i < updates.elements()->size(); ++i) {
        const std::optional<std::int64_t> index = indexAlong((*indices.elements())[i], std::ssize(elements));
        need(index.has_value());
        elements[*index] = (*updates.elements())[i];
    }
    result.setElements(std::move(elements));
}

}  // namespace

Rules indexingRules() {
    static constexpr Rule rules[] = {
        {"gather", gather, "axis batch_dims"},
        {"gather_nd", gatherNd, "batch_dims"},
        {"scatter_nd", scatterNd, "shape indices updates reduction"},
    };
    return rules;
}

}  // namespace netloupe::shapes
