#pragma once

#include <filesystem>
#include <string>

#include "core/platform/path_text.h"

namespace netloupe::test {

class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    std::string pathOf(const std::string& name) const { return platform::textOf(path_ / name); }
    /// Returns the file's path.
    std::string write(const std::string& name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

std::string contentOf(const std::filesystem::path& path);

}  // namespace netloupe::test
