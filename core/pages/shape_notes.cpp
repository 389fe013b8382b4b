#include "core/pages/shape_notes.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/shapes/size_names.h"
#include "core/model/titles.h"
#include "core/text/display_text.h"

namespace netloupe {

namespace {

/// A size that is unknown, or has a made-up name, differs from nothing.
bool declaresOtherwise(const Shape& declared, const std::optional<Shape>& shown) {
    const auto agrees = [](const Dimension& one, const Dimension& other) {
        return one == other || (!one.isNumber() && (meansUnknown(one.symbol) || isPlaceholderName(one.symbol)));
    };
    return !shown || !std::ranges::equal(declared, *shown, agrees);
}

}  // namespace

std::string shapeNote(const Shapes& shapes, const Value& value) {
    constexpr std::size_t longestShape = 120;
    if (const Shape* overruled = shapes.overruledShapeOf(value)) {
        return "as declared; inferred " + shortened(shapeText(*overruled), longestShape);
    }
    if (!shapes.isInferred(value)) {
        return {};
    }
    if (value.type->shape && declaresOtherwise(*value.type->shape, shapes.typeOf(value).shape)) {
        return "inferred; declared " + shortened(shapeText(*value.type->shape), longestShape);
    }
    return "inferred";
}

std::string openSizeText(const Model& model, const Shapes& shapes, const OpenSize& open) {
    const Graph& graph = model[open.origin.graph];
    const auto given = shapes.sizes.symbols.find(open.name);
    return fmt::format(
        "{}from {} {}", given != shapes.sizes.symbols.end() ? fmt::format("set to {}, ", given->second) : "",
        shortened(graph[open.origin.node].shownType(), 40), shortened(nodeOrResultTitle(graph, open.origin.node), 80));
}

}  // namespace netloupe
