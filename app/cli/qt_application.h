#pragma once

#include <QCoreApplication>
#include <functional>
#include <memory>

namespace netloupe::cli {

bool hasDisplay();

enum class Screen : bool { Offscreen, Display };

/// Starts Qt, unless it is running already. If it cannot reach the display, the program ends with a message.
/// `startThreads` is called before the slow part, and after the changes to the environment that threads could trip
/// over.
std::unique_ptr<QCoreApplication> startQt(
    Screen screen, const std::function<void()>& startThreads = [] {});

}  // namespace netloupe::cli
