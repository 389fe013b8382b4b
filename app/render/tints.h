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
    /// Empty, or by box: a few characters for a tag at its corner.
    std::vector<std::string> notes;
    std::string title;
    std::vector<std::pair<QColor, std::string>> keys;
    /// Few boxes have a colour, and each should be seen from afar.
    bool isSparse = false;
};

/// From light to dark, so that the order holds without colour vision.
inline constexpr std::array heatColors{QColor(0xFD, 0xEB, 0xB8), QColor(0xFB, 0xC5, 0x6E), QColor(0xF5, 0x8E, 0x41),
                                       QColor(0xD6, 0x4A, 0x2B), QColor(0x96, 0x1B, 0x35)};
inline constexpr QColor uncountedColor(0x9F, 0xB4, 0xD6);
/// For what is as it should be.
inline constexpr QColor calmColor(0xA5, 0xD8, 0xC8);

/// The heat colours as steps that halve from the highest amount.
struct HeatSteps {
    double highest = 0;

    double boundOf(std::size_t step) const;
    /// The hottest also for what lies beyond.
    QColor colorOf(double amount) const;
};

using TintsPtr = std::shared_ptr<const Tints>;
/// Gives null for a scene that it knows nothing about. Any thread may call it.
using Tinter = std::function<TintsPtr(const Scene&)>;

CardColors tintedCard(const QColor& tint, const Theme& theme);

}  // namespace netloupe
