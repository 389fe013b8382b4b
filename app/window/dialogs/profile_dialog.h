#pragma once

#include <QWidget>

#include "app/window/document/document.h"

namespace netloupe {

/// Asks for a runtime's trace, and has the document load it. It returns at once.
void askForProfile(Document& document, QWidget* parent);

}  // namespace netloupe
