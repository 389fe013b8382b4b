#pragma once

#include <map>
#include <unordered_map>

#include "app/html/record_store.h"
#include "app/render/surface.h"
#include "app/render/tints.h"
#include "app/reports/json_text.h"

namespace netloupe::html {

/// As CSS writes it; null if it is invalid.
Json colorToJson(const QColor& color);
Json rectToJson(const Rect& rect);

/// Numbers the lists of colours that items are drawn in. Few of them differ.
class Paints {
public:
    /// By theme, the fill and the stroke of each shape.
    using Paint = std::array<std::vector<QRgb>, 2>;

    std::size_t numberOf(Paint paint);
    Json toJson() const;

private:
    std::map<Paint, std::size_t> numbers_;
};

/// Numbers lists of shapes, and the looks that are made of them. The blocks of a model repeat them further apart than
/// compression looks.
class Sketches {
public:
    std::size_t numberOf(const Json& record);
    Json finish() { return store_.finish(); }

private:
    std::unordered_map<std::string, std::size_t> numbers_;
    RecordStore store_;
};

/// One thing of a scene, as the painter draws it.
struct DrawnItem {
    ItemKind kind = ItemKind::Box;
    Index index = 0;
    Rect rect;
    /// The number of a sketch that has, by colouring, the numbers of its `paints` and `shapes`. Those start from the
    /// corner of `rect`.
    std::size_t look = 0;
};

/// Paints the scene in both themes with each of the tints, which may be null. The items are in the order of painting.
std::vector<DrawnItem> drawScene(const Scene& scene, const std::vector<TintsPtr>& colourings, Paints& paints,
                                 Sketches& sketches);

}  // namespace netloupe::html
