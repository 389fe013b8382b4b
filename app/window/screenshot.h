#pragma once

#include <QWidget>
#include <string>

namespace netloupe {

/// As a PNG, and never over a file of a model that is open in the window. Throws Error.
void saveScreenshot(QWidget& window, const std::string& path);

}  // namespace netloupe
