#pragma once

#include <QWidget>

#include "app/window/document/document.h"

namespace netloupe {

/// Asks for the file of a topic that needs one, and has the document load it. It returns at once.
void askForAttachment(Topic topic, Document& document, QWidget* parent);

/// The same for a recording that is a folder.
void askForRecordingFolder(Document& document, QWidget* parent);

}  // namespace netloupe
