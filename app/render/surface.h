#pragma once

#include <QColor>
#include <span>

#include "core/diagram/text_metrics.h"
#include "core/layout/geometry.h"

namespace netloupe {

enum class Anchor : std::uint8_t { Start, Middle, End };

struct Stroke {
    /// Invalid for none.
    QColor color;
    double width = 1;
    bool dashed = false;
    /// One device pixel wide and without smoothing, which is many times quicker. A box with it is not smoothed either.
    bool rough = false;
};

struct Corners {
    double top = 0;
    double bottom = 0;
};

/// A Path is an edge or a stem, by its index for Scene::pathAt. A Title is that of a frame.
enum class ItemKind : std::uint8_t { Frame, Path, Title, Label, Box };

/// What a scene is painted on, in the scene's coordinates.
class Surface {
public:
    virtual ~Surface() = default;

    /// Tells which thing of the scene the following shapes draw.
    virtual void beginItem(ItemKind /*kind*/, std::size_t /*index*/) {}
    /// An invalid `fill` leaves the inside as it is.
    virtual void drawBox(const Rect& rect, Corners radii, const QColor& fill, const Stroke& stroke) = 0;
    virtual void drawPath(const Path& path, const Stroke& stroke) = 0;
    /// Rough paths may wait until this is called.
    virtual void finishPaths() {}
    virtual void fillPolygon(std::span<const Point> corners, const QColor& color) = 0;
    /// `at` is on the baseline.
    virtual void drawText(Point at, Anchor anchor, std::string_view text, TextStyle style, const QColor& color) = 0;
};

}  // namespace netloupe
