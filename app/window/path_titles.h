#pragma once

#include <QStringList>

namespace netloupe {

/// What tabs and lists call these files: short, but enough to tell them apart.
QStringList titlesOfPaths(const QStringList& paths);

}  // namespace netloupe
