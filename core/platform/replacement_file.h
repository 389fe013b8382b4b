#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>

namespace netloupe {

/// The next content of a file, which takes the file's place only once it is whole. A symbolic link is followed, and
/// permissions are kept, except on Windows, where those of the folder apply. A pipe or a device is written to, and
/// never replaced. Failures throw std::system_error.
class ReplacementFile {
public:
    explicit ReplacementFile(const std::filesystem::path& path);
    ReplacementFile(const ReplacementFile&) = delete;
    ReplacementFile& operator=(const ReplacementFile&) = delete;
    /// Without commit(), nothing is left behind.
    ~ReplacementFile();

    void append(std::span<const std::byte> bytes);
    void commit();

private:
    std::filesystem::path target_;
    /// Empty while the content has no name.
    std::filesystem::path draft_;
    std::intptr_t handle_;
    bool isWrittenInPlace_ = false;
};

}  // namespace netloupe
