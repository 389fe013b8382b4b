#pragma once

namespace netloupe::platform {

/// Whether standard error is a terminal that can rewrite a line.
bool errorsGoToTerminal();

}  // namespace netloupe::platform
