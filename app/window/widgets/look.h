#pragma once

#include "app/render/theme.h"

namespace netloupe {

/// Whichever matches the desktop's palette as it was when the program started.
const Theme& desktopTheme();

/// Gives every widget the theme's colours.
void applyLook(const Theme& theme);

}  // namespace netloupe
