#pragma once

#include <cstdlib>

#include <sys/stat.h>

/// What Linux and macOS spell differently.
namespace netloupe::platform {

inline const timespec& modificationTimeOf(const struct stat& status) {
#ifdef __APPLE__
    return status.st_mtimespec;
#else
    return status.st_mtim;
#endif
}

/// Null if it is not set.
inline const char* environmentVariable(const char* name) {
#ifdef __APPLE__
    return std::getenv(name);
#else
    return ::secure_getenv(name);
#endif
}

}  // namespace netloupe::platform
