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

}  // namespace netloupe
