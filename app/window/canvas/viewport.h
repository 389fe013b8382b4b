#pragma once

#include "core/diagram/scene.h"

namespace netloupe {

/// Which part of a scene a widget shows.
struct Viewport {
    /// The point of the scene at the widget's top left corner.
    Point origin;
    double zoom = 1;

    Point toScene(Point inWidget) const { return origin + inWidget * (1 / zoom); }
    Point toWidget(Point inScene) const { return (inScene - origin) * zoom; }
    Rect visibleIn(Size widget) const { return {origin.x, origin.y, widget.width / zoom, widget.height / zoom}; }
    bool operator==(const Viewport&) const = default;

    /// Shows the point `inScene` at the point `inWidget`.
    static Viewport pinning(Point inScene, Point inWidget, double zoom) {
        return {inScene - inWidget * (1 / zoom), zoom};
    }
    static Viewport centredOn(Point inScene, Size widget, double zoom) {
        return pinning(inScene, {widget.width / 2, widget.height / 2}, zoom);
    }
    /// Shows all of `area`, never enlarged.
    static Viewport fitting(const Rect& area, Size widget);
    /// All of a small graph, or the inputs of a large one at a readable size.
    static Viewport opening(const Scene& scene, Size widget);
};

/// From a little further out than shows the whole scene, to well past readable.
double limitedZoom(double zoom, const Scene& scene, Size widget);

/// Moves the viewport just enough that the scene cannot be lost from sight.
Viewport keptNear(Viewport viewport, const Scene& scene, Size widget);

}  // namespace netloupe
