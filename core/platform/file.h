#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>

namespace netloupe::platform {

/// What tells one content of a file from another, short of reading it.
struct FileVersion {
    std::uint64_t identity = 0;
    std::uint64_t size = 0;
    std::int64_t modifiedSeconds = 0;
    std::int64_t modifiedNanoseconds = 0;

    bool operator==(const FileVersion&) const = default;
};

enum class FileKind : std::uint8_t { Regular, Folder, Other };

struct FileStatus {
    FileKind kind = FileKind::Other;
    FileVersion version;
};

/// An open file, which any number of threads may read by position. Failures throw std::system_error.
class File {
public:
    static File openToRead(const std::filesystem::path& path);
    /// It has no name, so that nothing is left behind however the program ends.
    static File createTemporary(const std::filesystem::path& folder);
    static File standardOutput();

    File(File&& other) noexcept;
    File& operator=(File&& other) noexcept;
    ~File();

    FileStatus status() const;
    /// Fills `out`. False if the file ends first.
    bool read(std::uint64_t offset, std::span<std::byte> out) const;
    void append(std::span<const std::byte> bytes);

private:
    explicit File(std::intptr_t handle) : handle_(handle) {}

    std::intptr_t handle_;
};

}  // namespace netloupe::platform
