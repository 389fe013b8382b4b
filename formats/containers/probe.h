#pragma once

#include <exception>
#include <string_view>

#include "formats/containers/container.h"

namespace netloupe {

/// A file or folder that may be a model. Its first bytes and its listing are read once, however many readers ask.
/// For one thread.
class Probe {
public:
    /// Throws Error if the file cannot be read.
    explicit Probe(ByteRange file, const Progress& progress = {});
    explicit Probe(ContainerPtr folder) : entries_(std::move(folder)) {}

    bool isFolder() const { return !file_.source(); }
    /// Empty for a folder.
    const ByteRange& file() const { return file_; }
    /// The first `count` bytes, or as many as there are, and at most 64 KiB.
    std::string_view head(std::size_t count = headSize) const { return std::string_view(head_).substr(0, count); }
    /// The files of a folder or a zip archive. Throws Error for any other file.
    const Container& entries() const;

private:
    static constexpr std::size_t headSize = 1U << 16U;

    ByteRange file_;
    std::string head_;
    std::stop_token stop_;
    mutable ContainerPtr entries_;
    mutable std::exception_ptr listingFailure_;
};

}  // namespace netloupe
