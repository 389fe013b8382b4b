#pragma once

#include "app/render/paint_options.h"
#include "app/render/surface.h"

namespace netloupe {

/// Paints what runs between the boxes, as far as it is in sight.
class EdgePainter {
public:
    EdgePainter(const Scene& scene, const PaintOptions& options, Surface& surface)
        : scene_(scene), options_(options), theme_(*options.theme), surface_(surface), area_(options.paintedArea()) {}

    void paintEdges();
    void paintLabels();

private:
    bool isEmphasised(const Edge& edge) const;
    QColor plainColor() const;
    void paintEdge(const Edge& edge, const Stroke& stroke);
    void paintLabel(const EdgeLabel& label);

    const Scene& scene_;
    const PaintOptions& options_;
    const Theme& theme_;
    Surface& surface_;
    Rect area_;
};

}  // namespace netloupe
