#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace netloupe::test {

/// Of a file or folder of the project, as "docs/guide.md".
inline std::string sourcePath(const std::string& name) {
    return NETLOUPE_TESTS_FOLDER "/../" + name;
}

/// The paths of the files in a folder of the project, at any depth.
std::vector<std::string> sourceFilesIn(const std::string& folder);

/// The runs of letters, digits and underscores.
std::vector<std::string_view> identifiersIn(std::string_view text);

}  // namespace netloupe::test
