#include "core/platform/terminal.h"

#include <cstdlib>
#include <string_view>

#include <unistd.h>

#include "core/platform/posix/variants.h"

namespace netloupe::platform {

std::vector<std::string> commandWords(std::span<char* const> arguments) {
    return {arguments.begin() + (arguments.empty() ? 0 : 1), arguments.end()};
}

void connectToTerminal() {}

int endProgram(int status) {
    return status;
}

bool errorsGoToTerminal() {
    const char* const kind = environmentVariable("TERM");
    return ::isatty(STDERR_FILENO) == 1 && (kind == nullptr || std::string_view(kind) != "dumb");
}

}  // namespace netloupe::platform
