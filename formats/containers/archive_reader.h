#pragma once

#include <exception>
#include <optional>

#include "core/model/errors.h"
#include "core/model/source.h"
#include "core/platform/utf8_locale.h"

struct archive;

namespace netloupe {

/// Goes through the files of an archive with libarchive, on one thread. Faults throw Error.
class ArchiveReader {
public:
    /// Anything also takes tar, and one file compressed by gzip, bzip2, xz, lzma, lz4 or zstd.
    enum Kinds { Zip, Anything };
    enum Packing { Plain, Deflated, Other };

    struct Entry {
        std::string name;
        std::optional<std::uint64_t> size;
        Packing packing = Other;
        /// Where its data starts in the file, unless the packing is Other.
        std::uint64_t offset = 0;
        /// Of a hard or symbolic link, as a path from the top of the archive.
        std::optional<std::string> linkTarget;
    };

    ArchiveReader(ByteRange file, Kinds kinds);

    /// Skips what is neither a regular file nor a link.
    std::optional<Entry> next();
    /// The next bytes of the current entry; 0 at its end.
    std::size_t read(std::span<char> out);

private:
    void check(std::int64_t result) const;
    std::int64_t supply(const void** bytes);
    std::int64_t moveTo(std::int64_t offset, int origin);

    /// libarchive gives names in the encoding of the thread's locale, and we want UTF-8.
    platform::Utf8Locale locale_;
    ByteRange file_;
    std::uint64_t position_ = 0;
    std::string buffer_;
    std::exception_ptr failure_;
    std::size_t entries_ = 0;
    std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace netloupe
