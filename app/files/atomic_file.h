#pragma once

#include <functional>
#include <ostream>
#include <string>

namespace netloupe {

/// Replaces the file only once `write` has succeeded in full. The stream remembers a failure, so `write` need not check
/// it. Throws Error, or whatever `write` throws.
void writeAtomically(const std::string& path, const std::function<void(std::ostream&)>& write);

}  // namespace netloupe
