#include "core/diagram/card_shape.h"

#include <cmath>

namespace netloupe::card {
namespace {

constexpr double roomAroundRows = 4;
constexpr double roomWithinRow = 10;

/// Cards that differ by a digit get one width, so that more pieces repeat and columns look even.
double quantised(double width) {
    return std::ceil(width / 8) * 8;
}

}  // namespace

Size sizeOf(const Box& box, const TextMetrics& metrics) {
    if (box.kind == BoxKind::Connector) {
        return {quantised(metrics.widthOf(box.title, TextStyle::Label) + 16), 18};
    }
    const bool hasSign = box.kind == BoxKind::Group || box.kind == BoxKind::Frame;
    const double titleWidth =
        metrics.widthOf(box.title, TextStyle::Title) + (hasSign ? signWidth : 0) + (box.marks > 0 ? 2 * markWidth : 0);
    double textWidth = std::max(titleWidth, metrics.widthOf(*box.footer, TextStyle::Detail));
    for (const Row& row : box.rows) {
        const double gap = row.label.empty() ? 0 : roomWithinRow;
        const double rowWidth =
            metrics.widthOf(row.label, TextStyle::Detail) + metrics.widthOf(row.text, TextStyle::Detail) + gap;
        textWidth = std::max(textWidth, rowWidth);
    }
    const double roomForRoundEnds = box.isCard() ? 0 : 6;
    const double width = std::max(quantised(textWidth + 2 * padding + roomForRoundEnds), 56.0);
    const double rowsHeight = box.rows.empty() ? 0 : rowHeight * countOf(box.rows) + 2 * roomAroundRows;
    return {width, headerHeight + rowsHeight + (box.footer->empty() ? 0 : footerHeight)};
}

Size labelSizeOf(std::string_view label, const TextMetrics& metrics) {
    return label.empty() ? Size{} : Size{std::ceil(metrics.widthOf(label, TextStyle::Label)) + 6, 13};
}

Rect rowRect(const Box& box, std::size_t row) {
    return {box.rect.x, box.rect.y + headerHeight + roomAroundRows + rowHeight * static_cast<double>(row),
            box.rect.width, rowHeight};
}

Rect footerRect(const Box& box) {
    return {box.rect.x, box.rect.bottom() - footerHeight, box.rect.width, footerHeight};
}

}  // namespace netloupe::card
