#pragma once

#include "app/window/main_window.h"

namespace netloupe {

// Both return at once.

/// With a `chosen` format, any file is read as that.
void askToOpen(MainWindow& window, const Format* chosen = nullptr);

/// Asks for the model to compare the current one with, or for both.
void askToCompare(MainWindow& window);

}  // namespace netloupe
