#pragma once

#include "app/window/navigation/explorer.h"
#include "app/window/navigation/highlighter.h"
#include "core/tensor/named_tensor.h"

namespace netloupe {

// What keys and clicks on the canvas mean.

void stepSelection(Explorer& explorer, Heading heading);

/// Opens or closes the selected group, or enters the selected node's graph.
void enterSelection(Explorer& explorer);
/// Closes the group around the selection, or else goes to the enclosing graph.
void leaveSelection(Explorer& explorer);

/// Returns the stored tensor whose row has been clicked, if any.
std::optional<NamedTensor> followClick(Explorer& explorer, Highlighter& highlighter, const Hit& hit);

}  // namespace netloupe
