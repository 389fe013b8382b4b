#pragma once

#include <QCoreApplication>
#include <memory>

namespace netloupe::cli {

bool hasDisplay();

enum class Screen : bool { Offscreen, Display };

/// Starts Qt, unless it is running already. If it cannot reach the display, the program ends with a message.
std::unique_ptr<QCoreApplication> startQt(Screen screen);

}  // namespace netloupe::cli
