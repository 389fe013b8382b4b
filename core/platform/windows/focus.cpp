#include "core/platform/focus.h"

#include "core/platform/windows/win32.h"

namespace netloupe::platform {

void passOnRightToFocus() {
    ::AllowSetForegroundWindow(ASFW_ANY);
}

}  // namespace netloupe::platform
