#pragma once

#include "app/canvas/pan_zoom_area.h"
#include "app/paint/scene_painter.h"
#include "core/diagram/picking.h"

namespace netloupe {

/// Shows a scene, and tells what the user points at.
class Canvas : public PanZoomArea {
    Q_OBJECT

public:
    explicit Canvas(const TextMetrics& metrics, QWidget* parent = nullptr);

    void setScene(ScenePtr scene, std::optional<Viewport> view = {}) override;
    void setTheme(const Theme& theme);
    void setSelection(const Focus& selection);
    const Focus& selection() const { return options_.selected; }

signals:
    void clicked(const netloupe::Hit& hit);
    /// A frame of the current scene is complete.
    void painted();

protected:
    void paintEvent(QPaintEvent* event) override;
    void clickedAt(Point inScene) override;
    void hoveredAt(std::optional<Point> inScene) override;

private:
    Hit hitAt(Point inScene) const;

    const TextMetrics& metrics_;
    PaintOptions options_;
};

}  // namespace netloupe
