#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace netloupe {

class Source;
using SourcePtr = std::shared_ptr<const Source>;

/// Bytes that are fetched by position, from any thread. Nothing is mapped, because people overwrite open models.
class Source {
public:
    virtual ~Source() = default;

    /// The file's name without its folder.
    virtual const std::string& name() const = 0;
    virtual std::uint64_t size() const = 0;
    /// Fills `out`, or throws Error: out of range, unreadable, or changed since it was opened.
    virtual void read(std::uint64_t offset, std::span<std::byte> out) const = 0;
    /// Opens a file that the model names. Throws SideFileError if it is absent or not within the model's folder.
    virtual SourcePtr openSideFile(std::string_view relativePath) const = 0;
    /// The paths on disk that openSideFile has been asked for, whether they exist or not.
    virtual std::vector<std::string> sideFilePaths() const { return {}; }
    /// Of the files in the same folder, for formats that do not name their side files.
    virtual std::vector<std::string> neighbourNames() const { return {}; }
};

SourcePtr memorySource(std::string bytes, std::string name = {});

class ByteRange;
/// The parts, one after another. Nothing is read yet.
ByteRange joinedRanges(std::vector<ByteRange> parts);

/// A stretch of a Source, which it keeps alive.
class ByteRange {
public:
    ByteRange() = default;
    explicit ByteRange(SourcePtr whole);
    static ByteRange holding(std::string bytes) { return ByteRange(memorySource(std::move(bytes))); }

    const SourcePtr& source() const { return source_; }
    /// From the start of the Source.
    std::uint64_t offset() const { return offset_; }
    std::uint64_t size() const { return size_; }
    bool empty() const { return size_ == 0; }

    bool contains(std::uint64_t start, std::uint64_t count) const { return start <= size_ && count <= size_ - start; }
    /// Throws FormatError, naming `what`, unless those bytes are in the range.
    void require(std::uint64_t start, std::uint64_t count, std::string_view what) const;
    ByteRange slice(std::uint64_t start, std::uint64_t count, std::string_view what = "data") const;
    ByteRange from(std::uint64_t start, std::string_view what = "data") const;

    void read(std::uint64_t start, std::span<std::byte> out) const;
    std::string readAll() const;
    /// The first `count` bytes, or as many as there are.
    std::string head(std::size_t count) const;

private:
    SourcePtr source_;
    std::uint64_t offset_ = 0;
    std::uint64_t size_ = 0;
};

}  // namespace netloupe
