#pragma once

#include <functional>

#include "app/render/surface.h"
#include "app/render/theme.h"
#include "core/diagram/scene.h"

namespace netloupe {

/// Colours that take the place of the categories', with what they mean.
struct Tints {
    /// By box. One without a valid colour is drawn in grey.
    std::vector<QColor> boxes;
    /// Empty, or by box: the colour of what is known of it, where that is only a part. It is drawn as a bar.
    std::vector<QColor> bars;
    std::string title;
    std::vector<std::pair<QColor, std::string>> keys;
    /// Few boxes have a colour, and each should be seen from afar.
    bool isSparse = false;
};

using TintsPtr = std::shared_ptr<const Tints>;
/// Gives null for a scene that it knows nothing about. Any thread may call it.
using Tinter = std::function<TintsPtr(const Scene&)>;

CardColors tintedCard(const QColor& tint, const Theme& theme);

}  // namespace netloupe
