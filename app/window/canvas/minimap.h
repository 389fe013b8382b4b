#pragma once

#include <QImage>
#include <QWidget>

#include "app/window/widgets/job.h"

namespace netloupe {

class Canvas;

/// The whole of a large scene, in a strip of its own along the flow, where it hides nothing. Click or drag to move.
class Minimap : public QWidget {
    Q_OBJECT

public:
    explicit Minimap(Canvas& canvas);

    void setWanted(bool wanted);
    /// After the scene, the theme or the highlight has changed.
    void redraw();
    /// After the view or the canvas's size has changed.
    void follow();
    bool isUpToDate() const { return !job_.isRunning(); }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    bool standsUpright() const;
    /// Within the strip.
    QRect mapRect() const;

    Canvas& canvas_;
    bool isWanted_ = true;
    QImage picture_;
    /// Of the picture that was last asked for.
    QSize drawnSize_;
    Job job_;
};

}  // namespace netloupe
