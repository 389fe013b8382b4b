#include "app/html/drawing.h"

#include <cmath>

#include <fmt/format.h>

#include "app/render/fonts.h"
#include "app/render/scene_painter.h"
#include "core/diagram/box_lookup.h"

namespace netloupe::html {
namespace {

struct Shape {
    std::string_view kind;
    std::vector<Point> points;
    /// For a box: width, height, the two radii, the stroke's width, and 1 if that is dashed. For a path: the last two.
    /// For text: its anchor and its style.
    std::vector<double> numbers;
    std::string text;

    bool operator==(const Shape&) const = default;
};

struct RecordedItem {
    ItemKind kind;
    Index index;
    std::vector<Shape> shapes;
    std::vector<QRgb> colors;
};

class RecordingSurface : public Surface {
public:
    std::vector<RecordedItem> items;

    void beginItem(ItemKind kind, std::size_t index) override { items.push_back({kind, static_cast<Index>(index)}); }

    void drawBox(const Rect& rect, Corners radii, const QColor& fill, const Stroke& stroke) override {
        const double dashed = stroke.dashed ? 1 : 0;
        add({"box", {rect.corner()}, {rect.width, rect.height, radii.top, radii.bottom, stroke.width, dashed}}, fill,
            stroke.color);
    }

    void drawPath(const Path& path, const Stroke& stroke) override {
        std::vector<Point> points{path.start()};
        for (std::size_t i = 0; i < path.curveCount(); ++i) {
            const Curve curve = path.curve(i);
            points.insert(points.end(), {curve.startControl, curve.endControl, curve.end});
        }
        add({"path", std::move(points), {stroke.width, stroke.dashed ? 1.0 : 0.0}}, {}, stroke.color);
    }

    void fillPolygon(std::span<const Point> corners, const QColor& color) override {
        add({"polygon", {corners.begin(), corners.end()}}, color, {});
    }

    void drawText(Point at, Anchor anchor, std::string_view text, TextStyle style, const QColor& color) override {
        add({"text", {at}, {static_cast<double>(anchor), static_cast<double>(style)}, std::string(text)}, color, {});
    }

private:
    void add(Shape shape, const QColor& fill, const QColor& stroke) {
        items.back().shapes.push_back(std::move(shape));
        items.back().colors.push_back(fill.isValid() ? fill.rgba() : 0);
        items.back().colors.push_back(stroke.isValid() ? stroke.rgba() : 0);
    }
};

std::vector<RecordedItem> recordScene(const Scene& scene, const Theme& theme, const TintsPtr& tints) {
    RecordingSurface surface;
    paintScene(scene, {.theme = &theme, .visible = scene.bounds(), .framesCanClose = false, .tints = tints}, surface);
    return std::move(surface.items);
}

/// To a tenth of a pixel, and without ".0".
Json roundedToJson(double number) {
    const double rounded = std::round(number * 10) / 10;
    return rounded == std::round(rounded) ? Json(std::llround(rounded)) : Json(rounded);
}

/// Each is a list: its kind, the coordinates of its points, its numbers, and for text the text and its width.
Json shapesToJson(const std::vector<Shape>& shapes, Point origin) {
    static const FontMetrics metrics;
    Json list = Json::array();
    for (const Shape& shape : shapes) {
        Json coordinates = Json::array();
        for (const Point point : shape.points) {
            coordinates.push_back(roundedToJson(point.x - origin.x));
            coordinates.push_back(roundedToJson(point.y - origin.y));
        }
        Json numbers = Json::array();
        std::ranges::transform(shape.numbers, std::back_inserter(numbers), roundedToJson);
        Json entry = Json::array({shape.kind, std::move(coordinates), std::move(numbers)});
        if (shape.kind == "text") {
            entry.push_back(shape.text);
            entry.push_back(std::lround(metrics.widthOf(shape.text, static_cast<TextStyle>(shape.numbers[1])) + 1));
        }
        list.push_back(std::move(entry));
    }
    return list;
}

Rect boundsOf(const Scene& scene, const RecordedItem& item) {
    switch (item.kind) {
        case ItemKind::Path: return scene.pathAt(item.index).bounds();
        case ItemKind::Label: return scene.labels[item.index].rect;
        case ItemKind::Title: return headOf(scene.boxes[item.index]);
        default: return scene.boxes[item.index].rect;
    }
}

}  // namespace

Json colorToJson(const QColor& color) {
    if (!color.isValid() || color.alpha() == 0) {
        return {};
    }
    return fmt::format("#{:06x}{:02x}", color.rgb() & 0xFFFFFFU, color.alpha());
}

Json rectToJson(const Rect& rect) {
    return Json::array(
        {roundedToJson(rect.x), roundedToJson(rect.y), roundedToJson(rect.width), roundedToJson(rect.height)});
}

std::size_t Paints::numberOf(Paint paint) {
    return numbers_.try_emplace(std::move(paint), numbers_.size()).first->second;
}

Json Paints::toJson() const {
    Json list = Json::array();
    for (const auto& [paint, number] : numbers_) {
        Json& entry = list[number] = Json::array({Json::array(), Json::array()});
        for (const std::size_t theme : {0, 1}) {
            for (const QRgb color : paint[theme]) {
                entry[theme].push_back(colorToJson(QColor::fromRgba(color)));
            }
        }
    }
    return list;
}

std::size_t Sketches::numberOf(const Json& record) {
    const auto [entry, isNew] = numbers_.try_emplace(RecordStore::textOf(record), numbers_.size());
    if (isNew) {
        store_.add(record);
    }
    return entry->second;
}

std::vector<DrawnItem> drawScene(const Scene& scene, const std::vector<TintsPtr>& colourings, Paints& paints,
                                 Sketches& sketches) {
    std::vector<RecordedItem> before;
    std::vector<Json> looks;
    for (const TintsPtr& tints : colourings) {
        std::vector<RecordedItem> light = recordScene(scene, Theme::light(), tints);
        std::vector<RecordedItem> dark = recordScene(scene, Theme::dark(), tints);
        looks.resize(light.size());
        for (std::size_t position = 0; position < light.size(); ++position) {
            RecordedItem& item = light[position];
            Json& look = looks[position];
            look["paints"].push_back(paints.numberOf({std::move(item.colors), std::move(dark[position].colors)}));
            Json& shapes = look["shapes"];
            if (!before.empty() && item.shapes == before[position].shapes) {
                shapes.push_back(shapes.back().get<std::size_t>());
            } else {
                shapes.push_back(sketches.numberOf(shapesToJson(item.shapes, boundsOf(scene, item).corner())));
            }
        }
        before = std::move(light);
    }
    std::vector<DrawnItem> drawn;
    drawn.reserve(before.size());
    for (const RecordedItem& item : before) {
        drawn.push_back({item.kind, item.index, boundsOf(scene, item), sketches.numberOf(looks[drawn.size()])});
    }
    return drawn;
}

}  // namespace netloupe::html
