#pragma once

#include <string>
#include <string_view>

namespace netloupe::platform {

// An installation can be moved, so its files are found from the running program.

/// Of a file in share/netloupe.
std::string sharedFilePath(std::string_view name);
/// Of a program in libexec/netloupe.
std::string workerPath(std::string_view name);

}  // namespace netloupe::platform
