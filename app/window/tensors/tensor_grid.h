#pragma once

#include <QAbstractScrollArea>

#include "app/window/tensors/cell_reader.h"
#include "app/window/widgets/job.h"

namespace netloupe {

/// A slice as a table, of which only the cells in sight are ever read. Qt's tables keep a record for each row.
class TensorGrid : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit TensorGrid(QWidget* parent = nullptr);

    void showSlice(std::shared_ptr<CellReader> reader, TensorSlice slice);
    void moveTo(Cell cell, bool extendsSelection = false);
    bool isUpToDate() const { return !job_.isRunning() && !copyJob_.isRunning(); }

signals:
    /// Such as "[0, 3] = 0.25", or why it cannot be read.
    void cursorDescribed(const QString& text);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { scrollTo(corner_); }
    void scrollContentsBy(int dx, int dy) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QSize cellSize() const;
    int headerWidth() const;
    /// How many whole cells fit.
    Cell page() const;
    Cell cellAt(QPoint position) const;

    void scrollTo(Cell corner);
    void fetch();
    void describeCursor();
    void copySelection();

    std::shared_ptr<CellReader> reader_;
    TensorSlice slice_;
    Cell corner_;
    Cell cursor_;
    Cell anchor_;
    CellBlock fetched_;
    bool isUpdatingScrollBars_ = false;
    Job job_;
    Job copyJob_;
};

}  // namespace netloupe
