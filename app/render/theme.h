#pragma once

#include <QColor>

#include "core/model/operator_info.h"

namespace netloupe {

struct CardColors {
    QColor fill;
    QColor text;
    QColor border;
};

/// Every colour of the pictures and the window.
struct Theme {
    bool isDark = false;
    QColor canvas;
    /// Card bodies and panels.
    QColor surface;
    /// Bars around them.
    QColor chrome;
    QColor border;
    QColor text;
    QColor faintText;
    QColor edge;
    QColor accent;
    QColor warning;
    CardColors pill;
    std::array<CardColors, categoryNames.size()> categories;

    const CardColors& of(Category category) const { return categories[static_cast<std::size_t>(category)]; }
    static const Theme& light();
    static const Theme& dark();
};

/// `share` of `second`, and the rest of `first`.
QColor mixed(const QColor& first, const QColor& second, double share);

}  // namespace netloupe
