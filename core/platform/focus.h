#pragma once

namespace netloupe::platform {

/// Lets another process raise its window. Windows gives that right only to the program that the user has just started.
void passOnRightToFocus();

}  // namespace netloupe::platform
