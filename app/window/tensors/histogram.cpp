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

void Histogram::setCounts(std::vector<std::uint64_t> counts, double lowest, double highest) {
    counts_ = std::move(counts);
    lowest_ = lowest;
    highest_ = highest;
    update();
}

void Histogram::paintEvent(QPaintEvent* /*event*/) {
    if (counts_.empty()) {
        return;
    }
    QPainter painter(this);
    const double floor = height() - fontMetrics().height() - 2;
    const double barWidth = width() / static_cast<double>(counts_.size());
    const auto tallest = static_cast<double>(std::ranges::max(counts_));
    for (std::size_t bin = 0; bin < counts_.size(); ++bin) {
        // A single outlier still shows.
        const double barHeight =
            counts_[bin] == 0 ? 0 : std::max(static_cast<double>(counts_[bin]) / tallest * floor, 2.0);
        painter.fillRect(QRectF(static_cast<double>(bin) * barWidth, floor - barHeight, barWidth - 1, barHeight),
                         palette().link());
    }
    painter.setPen(palette().placeholderText().color());
    painter.drawLine(QLineF(0, floor, width(), floor));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignLeft, QString::number(lowest_, 'g', 4));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignRight, QString::number(highest_, 'g', 4));
}

void Histogram::mouseMoveEvent(QMouseEvent* event) {
    const auto bins = static_cast<double>(counts_.size());
    if (const double bin = std::floor(event->position().x() / width() * bins); bin >= 0 && bin < bins) {
        setToolTip(tr("%L1 from %2 to %3")
                       .arg(counts_[static_cast<std::size_t>(bin)])
                       .arg(std::lerp(lowest_, highest_, bin / bins))
                       .arg(std::lerp(lowest_, highest_, (bin + 1) / bins)));
    }
}

}  // namespace netloupe
