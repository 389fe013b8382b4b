#pragma once

namespace netloupe::platform {

// For `if constexpr`, so that both branches are compiled and linted everywhere.

#ifdef _WIN32
inline constexpr bool isWindows = true;
#else
inline constexpr bool isWindows = false;
#endif

#ifdef __APPLE__
inline constexpr bool isMacos = true;
#else
inline constexpr bool isMacos = false;
#endif

/// It has X11 or Wayland, and the menus and file types of freedesktop.org.
inline constexpr bool isFreeDesktop = !isWindows && !isMacos;

}  // namespace netloupe::platform
