#pragma once

#include <QIODevice>
#include <functional>

namespace netloupe {

/// Replaces the file only once `write` has succeeded in full. Throws Error, or whatever `write` throws.
void writeAtomically(const QString& path, const std::function<void(QIODevice&)>& write);

}  // namespace netloupe
