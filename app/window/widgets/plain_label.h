#pragma once

#include <QLabel>

namespace netloupe {

/// A label that never takes its text for markup. `role` picks its look in resources/window.qss.
inline QLabel* plainLabel(const QString& text = {}, const char* role = "") {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    return label;
}

/// Tooltips guess whether their text is markup, so it is always made so.
inline QString plainTooltip(const QString& text) {
    return "<p style='white-space:pre'>" + text.toHtmlEscaped() + "</p>";
}

/// Tabs, buttons and menus take '&' for the mark of a shortcut.
inline QString withoutMnemonic(QString text) {
    return text.replace('&', "&&");
}

}  // namespace netloupe
