#pragma once

#include "app/paint/surface.h"
#include "app/paint/theme.h"
#include "app/paint/tints.h"
#include "core/diagram/highlight.h"
#include "core/diagram/scene.h"

namespace netloupe {

/// A box with its edges, or a value with every edge and tag that carries it.
struct Focus {
    Index box = noIndex;
    ValueId value = noValue;

    bool covers(const Edge& edge) const;
    bool operator==(const Focus&) const = default;
};

struct PaintOptions {
    const Theme* theme = &Theme::light();
    /// In the scene's coordinates.
    Rect visible;
    /// Device pixels for each of the scene's. Text and then detail are dropped as it falls.
    double zoom = 1;
    /// Without one, labels have the colour of cards behind them, which suits any paper of the theme.
    bool hasBackground = true;
    /// Where a tangle of edges is in sight, speed then counts for more than looks.
    bool isInteractive = false;
    Focus selected;
    Focus hovered;
    /// Null unless something is traced.
    std::shared_ptr<const Highlight> highlight;
    /// Null for the colours of the categories.
    TintsPtr tints;
};

/// The one painter of the window and of every export. It leaves the background to the caller.
void paintScene(const Scene& scene, const PaintOptions& options, Surface& surface);

/// The lowest level of detail: boxes as plain spots. `pixel` is the size of a device pixel in the scene.
void paintSpecks(const Scene& scene, const PaintOptions& options, Size pixel, Surface& surface);

}  // namespace netloupe
