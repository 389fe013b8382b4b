#pragma once

#include "app/window/main_window.h"

namespace netloupe {

enum class FrameStage : std::uint8_t {
    /// The graph and its panel are there, perhaps still without inferred shapes.
    First,
    /// Nothing more is under way.
    Settled,
};

/// Handles events until such a frame of the current tab has gone to the screen. Throws Error, with the
/// name of the file at fault, if there will be none or it would lack what was asked for.
void awaitFrame(const MainWindow& window, FrameStage stage);

}  // namespace netloupe
