#include "app/window/widgets/plot_view.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "app/render/qt_types.h"

namespace netloupe {

PlotView::PlotView(const QString& name) {
    setAccessibleName(name);
    setMinimumSize(180, 70);
    setMouseTracking(true);
}

void PlotView::setPlot(Plot plot) {
    plot_ = std::move(plot);
    lowest_ = HUGE_VAL;
    highest_ = -HUGE_VAL;
    for (const std::vector<double>* numbers : {&plot_.values, &plot_.lows}) {
        for (const double number : *numbers) {
            lowest_ = std::isfinite(number) ? std::min(lowest_, number) : lowest_;
            highest_ = std::isfinite(number) ? std::max(highest_, number) : highest_;
        }
    }
    current_.reset();
    hovered_.reset();
    update();
}

void PlotView::setCurrent(std::optional<std::size_t> point) {
    current_ = point;
    update();
}

QRectF PlotView::area() const {
    const double line = fontMetrics().height();
    return QRectF(rect()).adjusted(8, line + 6, -8, -line - 4);
}

double PlotView::xOf(std::size_t point) const {
    return area().left() +
           (static_cast<double>(point) + 0.5) / static_cast<double>(plot_.values.size()) * area().width();
}

double PlotView::yOf(double value) const {
    // The scale includes zero. It goes by halves, since the whole range can overflow.
    const double bottom = std::min(lowest_, 0.0) / 2;
    const double halfRange = std::max(highest_, 0.0) / 2 - bottom;
    return area().bottom() -
           std::clamp((value / 2 - bottom) / (halfRange > 0 ? halfRange : 1), 0.0, 1.0) * area().height();
}

std::size_t PlotView::pointNear(double x) const {
    const auto count = static_cast<double>(plot_.values.size());
    const auto pointAt = [&](double at) {
        return static_cast<std::size_t>(std::clamp((at - area().left()) / area().width() * count, 0.0, count - 1));
    };
    const auto sizeAt = [&](std::size_t point) {
        return std::fmax(std::abs(plot_.values[point]), plot_.lows.empty() ? 0 : std::abs(plot_.lows[point]));
    };
    const double reach = count > area().width() / 3 ? 2 : 0;
    std::size_t best = pointAt(x);
    for (std::size_t point = pointAt(x - reach); point <= pointAt(x + reach); ++point) {
        if (point == plot_.marked) {
            return point;
        }
        best = sizeAt(point) > sizeAt(best) ? point : best;
    }
    return best;
}

void PlotView::paintValues(QPainter& painter) const {
    // By pixel: the top and the bottom of what falls there.
    std::map<int, std::pair<double, double>> columns;
    for (std::size_t point = 0; point < plot_.values.size(); ++point) {
        if (!std::isnan(plot_.values[point])) {
            const double top = yOf(plot_.values[point]);
            const double bottom = plot_.lows.empty() ? top : yOf(plot_.lows[point]);
            auto& column = columns.try_emplace(qRound(xOf(point)), top, bottom).first->second;
            column = {std::min(column.first, top), std::max(column.second, bottom)};
        }
    }
    const double barWidth = std::clamp(area().width() / static_cast<double>(plot_.values.size()) - 1, 1.0, 12.0);
    QPolygonF line;
    for (const auto& [x, column] : columns) {
        if (plot_.lows.empty()) {
            line << QPointF(x, column.first) << QPointF(x, column.second);
        } else {
            painter.fillRect(
                QRectF(x - barWidth / 2, column.first, barWidth, std::max(1.0, column.second - column.first)),
                palette().link());
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(palette().link(), barWidth > 1 ? 1.5 : 1));
    painter.drawPolyline(line);
    painter.setPen(QPen(palette().link(), 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawPoints(barWidth > 5 ? line : QPolygonF());
}

void PlotView::paintLabels(QPainter& painter) const {
    const QRectF all = QRectF(rect()).adjusted(8, 2, -8, -1);
    const QString range =
        lowest_ <= highest_ ? toQt(plot_.valueText(lowest_) + " to " + plot_.valueText(highest_)) : "";
    const int room = static_cast<int>(all.width());
    painter.setPen(palette().placeholderText().color());
    painter.drawText(all, Qt::AlignTop | Qt::AlignRight, range);
    painter.drawText(all, Qt::AlignTop | Qt::AlignLeft,
                     fontMetrics().elidedText(toQt(plot_.title), Qt::ElideRight,
                                              room - fontMetrics().horizontalAdvance(range) - 10));
    const std::optional<std::size_t> chosen = current_ ? current_ : plot_.marked;
    if (const std::optional<std::size_t> point = hovered_ ? hovered_ : chosen) {
        const std::string low = plot_.lows.empty() ? "" : plot_.valueText(plot_.lows[*point]) + " to ";
        const std::string figures =
            std::isnan(plot_.values[*point]) ? "" : ": " + low + plot_.valueText(plot_.values[*point]);
        painter.setPen(palette().text().color());
        painter.drawText(
            all, Qt::AlignBottom | Qt::AlignLeft,
            fontMetrics().elidedText(toQt(shortened(plot_.pointName(*point), 200) + figures), Qt::ElideLeft, room));
    }
}

void PlotView::paintEvent(QPaintEvent* /*event*/) {
    if (plot_.values.empty()) {
        return;
    }
    QPainter painter(this);
    painter.setPen(palette().mid().color());
    painter.drawRect(area());
    painter.drawLine(QLineF(area().left(), yOf(0), area().right(), yOf(0)));
    for (const auto& [point, color] : {std::pair(plot_.marked, QColor(0xD6, 0x4A, 0x2B)),
                                       {current_, palette().text().color()},
                                       {hovered_, palette().placeholderText().color()}}) {
        if (point) {
            painter.setPen(QPen(color, 1, Qt::DashLine));
            painter.drawLine(QLineF(xOf(*point), area().top(), xOf(*point), area().bottom()));
        }
    }
    paintValues(painter);
    paintLabels(painter);
}

void PlotView::mousePressEvent(QMouseEvent* event) {
    if (!plot_.values.empty()) {
        setCurrent(pointNear(event->position().x()));
        emit pointChosen(*current_);
    }
}

void PlotView::mouseMoveEvent(QMouseEvent* event) {
    hovered_ = plot_.values.empty() ? std::nullopt : std::optional(pointNear(event->position().x()));
    update();
}

void PlotView::leaveEvent(QEvent* /*event*/) {
    hovered_.reset();
    update();
}

}  // namespace netloupe
