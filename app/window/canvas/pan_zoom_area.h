#pragma once

#include <QAbstractScrollArea>

#include "app/window/canvas/viewport.h"

namespace netloupe {

/// Moves over a scene by dragging, the wheel, pinching and scroll bars. A subclass paints it.
class PanZoomArea : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit PanZoomArea(QWidget* parent = nullptr);

    const ScenePtr& scene() const { return scene_; }
    const Viewport& view() const { return view_; }
    Size viewSize() const;
    /// The user has not moved yet.
    bool isOpening() const { return isOpening_; }
    Rect visibleArea() const { return view_.visibleIn(viewSize()); }

    /// Without a view, the scene opens at its inputs.
    virtual void setScene(ScenePtr scene, std::optional<Viewport> view = {});
    void setView(const Viewport& view);
    void zoomBy(double factor);
    void zoomBy(double factor, Point inWidget);
    void fit();
    /// Brings `area` into sight at a readable size, unless it is already.
    void reveal(const Rect& area);
    /// Ctrl swaps the two modes while it is held.
    void setWheelZooms(bool zooms) { wheelZooms_ = zooms; }
    /// Keeps room for other widgets between the view and the scroll bars.
    void setReserved(const QMargins& margins);
    /// What the view would have without that.
    Size unreservedSize() const;

signals:
    void viewChanged();

protected:
    virtual void clickedAt(Point inScene) = 0;
    /// Nothing when the pointer has left, or is dragging.
    virtual void hoveredAt(std::optional<Point> inScene) = 0;

    bool viewportEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    struct Drag {
        QPointF start;
        Point grabbed;
        bool hasMoved = false;
    };

    void show(const Viewport& view);
    void updateScrollBars();

    ScenePtr scene_;
    Viewport view_;
    /// Until the user moves, the opening view follows the widget's size.
    bool isOpening_ = false;
    bool wheelZooms_ = true;
    bool isUpdatingScrollBars_ = false;
    std::optional<Drag> drag_;
};

}  // namespace netloupe
