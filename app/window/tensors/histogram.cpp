#include "app/window/tensors/histogram.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

namespace netloupe {

Histogram::Histogram(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Histogram"));
    setMinimumHeight(60);
    setMouseTracking(true);
}

void Histogram::setCounts(std::array<Counts, 2> counts, double lowest, double highest) {
    counts_ = std::move(counts);
    lowest_ = lowest;
    highest_ = highest;
    update();
}

void Histogram::setLogarithmic(bool isLogarithmic) {
    isLogarithmic_ = isLogarithmic;
    update();
}

double Histogram::valueAt(double x) const {
    return std::lerp(lowest_, highest_, std::clamp(x / width(), 0.0, 1.0));
}

void Histogram::paintEvent(QPaintEvent* /*event*/) {
    if (counts_[0].empty()) {
        return;
    }
    QPainter painter(this);
    const double floor = height() - fontMetrics().height() - 2;
    const double barWidth = width() / static_cast<double>(counts_[0].size());
    const auto scaled = [&](std::uint64_t count) {
        return isLogarithmic_ ? std::log1p(count) : static_cast<double>(count);
    };
    const double tallest =
        scaled(std::max(std::ranges::max(counts_[0]), counts_[1].empty() ? 0 : std::ranges::max(counts_[1])));
    // A single outlier still shows.
    const auto topOf = [&](std::uint64_t count) {
        return count == 0 ? floor : floor - std::max(scaled(count) / tallest * (floor - 1), 2.0);
    };
    QPolygonF outline;
    for (std::size_t bin = 0; bin < counts_[0].size(); ++bin) {
        const double left = static_cast<double>(bin) * barWidth;
        painter.fillRect(QRectF(QPointF(left, topOf(counts_[0][bin])), QPointF(left + barWidth - 1, floor)),
                         palette().link());
        if (!counts_[1].empty()) {
            outline << QPointF(left, topOf(counts_[1][bin])) << QPointF(left + barWidth, topOf(counts_[1][bin]));
        }
    }
    painter.setPen(palette().placeholderText().color());
    painter.drawLine(QLineF(0, floor, width(), floor));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignLeft, QString::number(lowest_, 'g', 4));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignRight, QString::number(highest_, 'g', 4));
    painter.setPen(QPen(QColor(0xE8, 0x7A, 0x22), 2));
    painter.drawPolyline(outline);
    if (drag_) {
        painter.fillRect(QRectF(QPointF((*drag_)[0], 0), QPointF((*drag_)[1], floor)).normalized(),
                         QColor(128, 128, 128, 80));
    }
}

void Histogram::mousePressEvent(QMouseEvent* event) {
    if (!counts_[0].empty() && counts_[1].empty()) {
        drag_ = {event->position().x(), event->position().x()};
    }
}

void Histogram::mouseMoveEvent(QMouseEvent* event) {
    if (drag_) {
        (*drag_)[1] = event->position().x();
        update();
    }
    const auto bins = static_cast<double>(counts_[0].size());
    if (const double bin = std::floor(event->position().x() / width() * bins); bin >= 0 && bin < bins) {
        const auto index = static_cast<std::size_t>(bin);
        const QString second = counts_[1].empty() ? "" : tr(" and %L1").arg(counts_[1][index]);
        setToolTip(tr("%L1%2 from %3 to %4")
                       .arg(counts_[0][index])
                       .arg(second)
                       .arg(valueAt(bin / bins * width()))
                       .arg(valueAt((bin + 1) / bins * width())));
    }
}

void Histogram::mouseReleaseEvent(QMouseEvent* event) {
    constexpr double shortestDrag = 3;
    const std::optional<std::array<double, 2>> drag = std::exchange(drag_, std::nullopt);
    update();
    if (const double end = event->position().x(); drag && std::abs(end - (*drag)[0]) >= shortestDrag) {
        emit rangeChosen(valueAt(std::min(end, (*drag)[0])), valueAt(std::max(end, (*drag)[0])));
    }
}

}  // namespace netloupe
