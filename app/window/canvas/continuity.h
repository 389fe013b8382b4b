#pragma once

#include "app/window/canvas/viewport.h"

namespace netloupe {

/// Finds a place of one scene's model in the other's. It is empty if both show the same model.
using PartnerOf = std::function<std::optional<Place>(const Place&)>;

/// The view of `next` in which the `selected` box of `previous` keeps its place in the widget, or, if that is out of
/// sight, the box in the middle does. Nothing if the scenes have no such box in common.
std::optional<Viewport> continuedView(const Scene& previous, const Viewport& view, Size widget, Index selected,
                                      const Scene& next, const PartnerOf& partnerOf = {});

/// The box that stays in place: the selected one if it is in sight, or else the one in the middle.
Index anchorBox(const Scene& scene, const Viewport& view, Size widget, Index selected);

/// `kept`, unless that cuts off a frame that could be read as a whole.
std::optional<Viewport> viewOfOpened(const Scene& scene, Index frame, const std::optional<Viewport>& kept, Size widget);

}  // namespace netloupe
