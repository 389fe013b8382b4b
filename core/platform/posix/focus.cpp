#include "core/platform/focus.h"

namespace netloupe::platform {

void passOnRightToFocus() {}

}  // namespace netloupe::platform
