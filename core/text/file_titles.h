#pragma once

#include <span>
#include <string>
#include <vector>

namespace netloupe {

/// A printable title for each absolute path: the file's name, after its repository if it lies in a model hub's cache.
/// Equal titles of different paths gain the nearest folders that tell them apart.
std::vector<std::string> fileTitles(std::span<const std::string> paths);

/// The same for a file by itself.
std::string fileTitle(const std::string& path);

bool liesInRepository(const std::string& path);

}  // namespace netloupe
