#pragma once

#include <string>

namespace netloupe {

/// Whether both paths lead to one file that exists, through links of either kind.
bool isSameFile(const std::string& one, const std::string& other);

}  // namespace netloupe
