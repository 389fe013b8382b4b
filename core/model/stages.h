#pragma once

#include <cstddef>
#include <functional>
#include <span>

namespace netloupe {

using Stage = std::function<void(std::size_t thread, std::size_t item)>;

/// Takes each of `itemCount` items through all stages on one thread, so that its data stay in that core's cache. The
/// first stage runs for several items at once. Each later one takes them one at a time, in order. A fault stops the
/// later items, and that of the earliest item is passed on.
void runInStages(std::size_t itemCount, std::size_t threads, std::span<const Stage> stages);

}  // namespace netloupe
