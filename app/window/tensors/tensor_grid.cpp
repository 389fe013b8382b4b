#include "app/window/tensors/tensor_grid.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/render/qt_types.h"
#include "core/text/display_text.h"
#include "formats/registry.h"

namespace netloupe {
namespace {

/// A scroll bar counts in `int`, so on a longer axis one of its steps is several cells.
std::int64_t cellsPerStep(std::int64_t length) {
    return length / 2'000'000'000 + 1;
}

/// Enough for most values of the type.
int digitsFor(ElementType type) {
    if (isInteger(type)) {
        return static_cast<int>(bitsOf(type)) / 4 + 4;
    }
    return bitsOf(type) > 32 || type == ElementType::String ? 24 : 15;
}

}  // namespace

TensorGrid::TensorGrid(QWidget* parent) : QAbstractScrollArea(parent) {
    setAccessibleName(tr("Values"));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    job_.onFailure = copyJob_.onFailure = [this](const QString& explanation) { emit cursorDescribed(explanation); };
}

void TensorGrid::showSlice(std::shared_ptr<CellReader> reader, TensorSlice slice) {
    if (slice.shape != slice_.shape || slice.rowAxis != slice_.rowAxis || slice.columnAxis != slice_.columnAxis) {
        corner_ = cursor_ = anchor_ = {};
    }
    job_.cancel();
    reader_ = reader && reader->tensor().elementCount() > 0 ? std::move(reader) : nullptr;
    slice_ = std::move(slice);
    fetched_ = {};
    scrollTo(corner_);
}

QSize TensorGrid::cellSize() const {
    const ElementType type = reader_ ? reader_->tensor().dtype.element : ElementType::Float32;
    const auto headerDigits = static_cast<int>(std::to_string(slice_.columns()).size());
    const int digits = std::max(digitsFor(type), headerDigits);
    return {fontMetrics().horizontalAdvance('0') * digits + 12, fontMetrics().height() + 6};
}

int TensorGrid::headerWidth() const {
    return fontMetrics().horizontalAdvance('0') * static_cast<int>(std::to_string(slice_.rows()).size()) + 20;
}

Cell TensorGrid::page() const {
    return {std::max(viewport()->height() / cellSize().height() - 1, 1),
            std::max((viewport()->width() - headerWidth()) / cellSize().width(), 1)};
}

Cell TensorGrid::cellAt(QPoint position) const {
    return {corner_.row + position.y() / cellSize().height() - 1,
            corner_.column + (position.x() - headerWidth()) / cellSize().width()};
}

void TensorGrid::scrollTo(Cell corner) {
    const QScopedValueRollback updating(isUpdatingScrollBars_, true);
    const auto place = [&](QScrollBar* bar, std::int64_t wanted, std::int64_t length, std::int64_t shown) {
        const std::int64_t last = reader_ ? std::max<std::int64_t>(length - shown, 0) : 0;
        const std::int64_t first = std::clamp<std::int64_t>(wanted, 0, last);
        bar->setRange(0, static_cast<int>((last + cellsPerStep(length) - 1) / cellsPerStep(length)));
        bar->setPageStep(static_cast<int>(shown));
        bar->setValue(static_cast<int>(first / cellsPerStep(length)));
        bar->setEnabled(last > 0);
        return first;
    };
    corner_ = {place(verticalScrollBar(), corner.row, slice_.rows(), page().row),
               place(horizontalScrollBar(), corner.column, slice_.columns(), page().column)};
    fetch();
    viewport()->update();
}

void TensorGrid::scrollContentsBy(int dx, int dy) {
    if (!isUpdatingScrollBars_) {
        scrollTo(
            {corner_.row - dy * cellsPerStep(slice_.rows()), corner_.column - dx * cellsPerStep(slice_.columns())});
    }
}

void TensorGrid::fetch() {
    if (!reader_) {
        return;
    }
    const Cell size{std::min(page().row + 1, slice_.rows() - corner_.row),
                    std::min(page().column + 1, slice_.columns() - corner_.column)};
    job_.start([reader = reader_, slice = slice_, corner = corner_,
                size](const Progress& progress) { return reader->readBlock(slice, corner, size, progress.stop); },
               [this](CellBlock block) {
                   fetched_ = std::move(block);
                   describeCursor();
                   viewport()->update();
               });
}

void TensorGrid::describeCursor() {
    if (const Scalar* value = fetched_.find(cursor_)) {
        const QString text = toQt(fmt::format("[{}] = {}", fmt::join(slice_.indexAt(cursor_.row, cursor_.column), ", "),
                                              shortened(scalarText(*value), 200)));
        setAccessibleDescription(text);
        emit cursorDescribed(text);
    }
}

void TensorGrid::moveTo(Cell cell, bool extendsSelection) {
    if (!reader_) {
        return;
    }
    cursor_ = {std::clamp<std::int64_t>(cell.row, 0, slice_.rows() - 1),
               std::clamp<std::int64_t>(cell.column, 0, slice_.columns() - 1)};
    if (!extendsSelection) {
        anchor_ = cursor_;
    }
    scrollTo({std::clamp(corner_.row, cursor_.row - page().row + 1, cursor_.row),
              std::clamp(corner_.column, cursor_.column - page().column + 1, cursor_.column)});
}

void TensorGrid::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    if (!reader_) {
        return;
    }
    const QSize size = cellSize();
    const auto drawCell = [&](const QRect& rect, const QString& text, const QBrush& background, const QBrush& ink) {
        painter.fillRect(rect, background);
        painter.setPen(ink.color());
        painter.drawText(rect.adjusted(2, 0, -6, 0), Qt::AlignRight | Qt::AlignVCenter,
                         fontMetrics().elidedText(text, Qt::ElideMiddle, rect.width() - 8));
    };
    for (int row = -1; row <= page().row && corner_.row + row < slice_.rows(); ++row) {
        const int top = (row + 1) * size.height();
        drawCell({0, top, headerWidth(), size.height()}, row < 0 ? "" : QString::number(corner_.row + row),
                 palette().alternateBase(), palette().placeholderText());
        for (int column = 0; column <= page().column && corner_.column + column < slice_.columns(); ++column) {
            const Cell cell{corner_.row + row, corner_.column + column};
            const QRect rect({headerWidth() + column * size.width(), top}, size);
            const auto between = [](std::int64_t position, std::int64_t one, std::int64_t other) {
                return position >= std::min(one, other) && position <= std::max(one, other);
            };
            if (row < 0) {
                drawCell(rect, QString::number(cell.column), palette().alternateBase(), palette().placeholderText());
            } else if (const Scalar* value = fetched_.find(cell)) {
                const bool selected =
                    between(cell.row, anchor_.row, cursor_.row) && between(cell.column, anchor_.column, cursor_.column);
                const QBrush background = selected ? palette().highlight() : palette().base();
                const QBrush ink = magnitudeOf(*value) == 0 ? palette().placeholderText() : palette().text();
                drawCell(rect, toQt(shortened(scalarText(*value), 60)), background, ink);
            }
        }
    }
}

void TensorGrid::mousePressEvent(QMouseEvent* event) {
    moveTo(cellAt(event->position().toPoint()), event->modifiers().testFlag(Qt::ShiftModifier));
}

void TensorGrid::mouseMoveEvent(QMouseEvent* event) {
    moveTo(cellAt(event->position().toPoint()), true);
}

bool TensorGrid::event(QEvent* event) {
    // Here these keys select and copy cells, and do not zoom the graph or copy its names.
    if (const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr) {
        event->setAccepted(key->matches(QKeySequence::Copy) || key->modifiers() == Qt::ShiftModifier);
        return event->isAccepted();
    }
    return QAbstractScrollArea::event(event);
}

void TensorGrid::keyPressEvent(QKeyEvent* event) {
    const bool toCorner = event->modifiers().testFlag(Qt::ControlModifier);
    Cell next = cursor_;
    switch (event->key()) {
        case Qt::Key_Up: --next.row; break;
        case Qt::Key_Down: ++next.row; break;
        case Qt::Key_Left: --next.column; break;
        case Qt::Key_Right: ++next.column; break;
        case Qt::Key_PageUp: next.row -= page().row; break;
        case Qt::Key_PageDown: next.row += page().row; break;
        case Qt::Key_Home: next = {toCorner ? 0 : next.row, 0}; break;
        case Qt::Key_End: next = {toCorner ? slice_.rows() : next.row, slice_.columns()}; break;
        default:
            if (event->matches(QKeySequence::Copy) && reader_) {
                copySelection();
            } else {
                event->ignore();
            }
            return;
    }
    moveTo(next, event->modifiers().testFlag(Qt::ShiftModifier));
}

void TensorGrid::copySelection() {
    constexpr std::int64_t mostCells = 1'000'000;
    const Cell corner{std::min(anchor_.row, cursor_.row), std::min(anchor_.column, cursor_.column)};
    const Cell size{std::abs(anchor_.row - cursor_.row) + 1, std::abs(anchor_.column - cursor_.column) + 1};
    if (size.row * size.column > mostCells) {
        emit cursorDescribed(
            tr("That is too much to copy; save it as %1").arg(toQt(tensorWriter().tensorFile.extension)));
        return;
    }
    copyJob_.start(
        [reader = reader_, slice = slice_, corner, size](const Progress& progress) {
            return toQt(reader->readBlock(slice, corner, size, progress.stop).text());
        },
        [](const QString& text) { QGuiApplication::clipboard()->setText(text); });
}

}  // namespace netloupe
