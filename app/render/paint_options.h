#pragma once

#include <algorithm>
#include <memory>

#include "app/render/theme.h"
#include "app/render/tints.h"
#include "core/diagram/highlight.h"
#include "core/diagram/scene.h"

namespace netloupe {

/// A box with its edges, or a value with every edge and tag that carries it.
struct Focus {
    Index box = noIndex;
    ValueId value = noValue;

    bool covers(const Edge& edge) const {
        if (value != noValue) {
            return std::ranges::find(edge.values, value) != edge.values.end();
        }
        return edge.from == box || edge.to == box;
    }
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
    /// Otherwise they have no minus sign.
    bool framesCanClose = true;
    Focus selected;
    Focus hovered;
    /// Null unless something is traced.
    std::shared_ptr<const Highlight> highlight;
    /// Null for the colours of the categories.
    TintsPtr tints;

    // The levels of detail, from the highest down.
    bool showsDetails() const { return zoom >= 0.42; }
    bool showsTitles() const { return zoom >= 0.3; }
    bool showsOutlines() const { return zoom >= 0.2; }

    /// The size of a device pixel in the scene.
    double pixel() const { return 1 / zoom; }
    /// Outlines and arrowheads reach a little beyond their shapes.
    Rect paintedArea() const { return visible.grown(8); }
};

}  // namespace netloupe
