#pragma once

#include <QString>

namespace netloupe {

/// Tooltips guess whether their text is markup, so it is always made so.
inline QString plainTooltip(const QString& text) {
    return "<p style='white-space:pre'>" + text.toHtmlEscaped() + "</p>";
}

/// Tabs, buttons and menus take '&' for the mark of a shortcut.
inline QString withoutMnemonic(QString text) {
    return text.replace('&', "&&");
}

}  // namespace netloupe
