#pragma once

#include <QIcon>

namespace netloupe {

/// A line drawing from resources/icons/symbols.tsv. It takes its colour from the palette whenever it is painted.
QIcon symbolIcon(const char* name);

QIcon applicationIcon();

}  // namespace netloupe
