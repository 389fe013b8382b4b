#include "core/platform/terminal.h"

#include <cstdlib>
#include <string_view>

#include <unistd.h>

namespace netloupe::platform {

bool errorsGoToTerminal() {
    const char* const kind = ::secure_getenv("TERM");
    return ::isatty(STDERR_FILENO) == 1 && (kind == nullptr || std::string_view(kind) != "dumb");
}

}  // namespace netloupe::platform
