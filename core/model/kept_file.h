#pragma once

#include <memory>

#include "core/platform/file.h"

namespace netloupe {

/// Keeps a file open between reads, so that it stays readable when it is renamed. A model can have a side file for each
/// of thousands of tensors, so the program keeps only those that were used last. Any thread may use it.
class KeptFile {
public:
    static constexpr std::size_t mostKept = 128;

    explicit KeptFile(std::filesystem::path path) : path_(std::move(path)) {}
    ~KeptFile();
    KeptFile(const KeptFile&) = delete;
    KeptFile& operator=(const KeptFile&) = delete;

    const std::filesystem::path& path() const { return path_; }
    /// Opens it unless it is still open. Throws std::system_error.
    std::shared_ptr<const platform::File> open() const;

private:
    std::filesystem::path path_;
};

}  // namespace netloupe
