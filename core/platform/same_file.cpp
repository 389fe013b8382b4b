#include "core/platform/same_file.h"

#include <filesystem>

namespace netloupe {

bool isSameFile(const std::string& one, const std::string& other) {
    std::error_code absent;
    return std::filesystem::equivalent(one, other, absent);
}

}  // namespace netloupe
