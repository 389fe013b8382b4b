#pragma once

#include "app/render/scene_painter.h"
#include "app/window/canvas/pan_zoom_area.h"
#include "core/diagram/neighbours.h"
#include "core/diagram/picking.h"

namespace netloupe {

class Minimap;
struct Recording;

/// Shows a scene, and tells what the user points at.
class Canvas : public PanZoomArea {
    Q_OBJECT

public:
    explicit Canvas(QWidget* parent = nullptr);

    void setScene(ScenePtr scene, std::optional<Viewport> view = {}) override;
    void setTheme(const Theme& theme);
    void setSelection(const Focus& selection);
    const Focus& selection() const { return options_.selected; }

    void setHighlight(std::shared_ptr<const Highlight> highlight);
    /// Empty for the colours of the categories.
    void setTinter(Tinter tinter);
    const Tinter& tinter() const { return tinter_; }
    /// For the tooltips of edges; may be null.
    void setRecording(std::shared_ptr<const Recording> recording) { recording_ = std::move(recording); }
    void setMinimapWanted(bool wanted);
    const PaintOptions& paintOptions() const { return options_; }
    bool isUpToDate() const;

signals:
    /// Just before the context menu opens.
    void contextChosen(const netloupe::Hit& hit);
    void stepRequested(netloupe::Heading heading);
    void enterRequested();
    void clicked(const netloupe::Hit& hit);
    /// A frame of the current scene is complete.
    void painted();

protected:
    bool viewportEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void clickedAt(Point inScene) override;
    void hoveredAt(std::optional<Point> inScene) override;

private:
    Hit hitAt(Point inScene) const;

    Minimap* minimap_;
    PaintOptions options_;
    Tinter tinter_;
    std::shared_ptr<const Recording> recording_;
};

}  // namespace netloupe
