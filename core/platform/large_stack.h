#pragma once

#include <cstddef>

namespace netloupe {

/// Starts a thread that nobody joins, with a stack of that size, which std::thread cannot choose. False if that fails.
bool startThreadWithStack(std::size_t stackBytes, void (*work)());

}  // namespace netloupe
