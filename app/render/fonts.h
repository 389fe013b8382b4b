#pragma once

#include <QFont>
#include <array>

#include "core/diagram/text_metrics.h"

namespace netloupe {

/// Unhinted and unkerned, so that text has the same proportions at every zoom and in every export.
QFont fontOf(TextStyle style);

/// The font of menus and panels, in the desktop's size.
QFont interfaceFont(const QFont& desktopFont);

/// Needs a QGuiApplication. Asking Qt for the width of every text would take longer than the layout.
class FontMetrics : public TextMetrics {
public:
    FontMetrics();
    double widthOf(std::string_view text, TextStyle style) const override;

private:
    /// By style and character; 0 for those that were not measured ahead.
    std::array<std::array<double, u'→' + 1>, 3> advances_{};
};

}  // namespace netloupe
