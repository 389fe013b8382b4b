#include "formats/containers/archive_reader.h"

#include <algorithm>
#include <cerrno>
#include <filesystem>

#include <archive.h>
#include <archive_entry.h>

#include "core/platform/path_text.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

ArchiveReader::Packing packingOf(archive* handle, archive_entry* header) {
    if (archive_filter_count(handle) > 1) {
        return ArchiveReader::Other;
    }
    if ((archive_format(handle) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR) {
        return archive_entry_sparse_count(header) == 0 ? ArchiveReader::Plain : ArchiveReader::Other;
    }
    const std::string_view method = archive_format_name(handle);
    if (method.ends_with("(uncompressed)")) {
        return ArchiveReader::Plain;
    }
    return method.ends_with("(deflation)") ? ArchiveReader::Deflated : ArchiveReader::Other;
}

}  // namespace

ArchiveReader::ArchiveReader(ByteRange file, Kinds kinds)
    : file_(std::move(file)), archive_(archive_read_new(), archive_read_free) {
    archive* const handle = archive_.get();
    if (handle == nullptr) {
        throw std::bad_alloc();
    }
    archive_read_support_format_zip_seekable(handle);
    if (kinds == Anything) {
        for (const auto support :
             {archive_read_support_format_tar, archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
              archive_read_support_filter_xz, archive_read_support_filter_zstd, archive_read_support_filter_lzma,
              archive_read_support_filter_lz4}) {
            // A warning would mean that libarchive runs a program for it.
            if (support(handle) != ARCHIVE_OK) {
                throw Error("this system's libarchive lacks a kind of compression");
            }
        }
        if (!file_.head(2).starts_with("PK")) {
            archive_read_support_format_raw(handle);
        }
    }
    archive_read_set_callback_data(handle, this);
    archive_read_set_read_callback(handle, [](archive*, void* self, const void** bytes) -> la_ssize_t {
        return static_cast<ArchiveReader*>(self)->supply(bytes);
    });
    archive_read_set_seek_callback(handle, [](archive*, void* self, la_int64_t offset, int origin) -> la_int64_t {
        return static_cast<ArchiveReader*>(self)->moveTo(offset, origin);
    });
    archive_read_set_skip_callback(handle, [](archive*, void* self, la_int64_t count) -> la_int64_t {
        auto& reader = *static_cast<ArchiveReader*>(self);
        const auto before = static_cast<std::int64_t>(reader.position_);
        return reader.moveTo(count, SEEK_CUR) - before;
    });
    errno = 0;
    check(archive_read_open1(handle));
    // Each layer would multiply what a few bytes can unpack to.
    if (archive_filter_count(handle) > 2) {
        throw Error("the file is compressed more than once; unpack it first");
    }
}

std::int64_t ArchiveReader::supply(const void** bytes) {
    try {
        buffer_ = file_.from(position_).head(1U << 15U);
    } catch (...) {
        failure_ = std::current_exception();
        return ARCHIVE_FATAL;
    }
    position_ += buffer_.size();
    *bytes = buffer_.data();
    return std::ssize(buffer_);
}

std::int64_t ArchiveReader::moveTo(std::int64_t offset, int origin) {
    const auto size = static_cast<std::int64_t>(file_.size());
    auto base = static_cast<std::int64_t>(position_);
    if (origin == SEEK_SET) {
        base = 0;
    } else if (origin == SEEK_END) {
        base = size;
    }
    position_ = base + std::clamp(offset, -base, size - base);
    return static_cast<std::int64_t>(position_);
}

void ArchiveReader::check(std::int64_t result) const {
    if (failure_) {
        std::rethrow_exception(failure_);
    }
    if (result >= 0) {
        return;
    }
    // Some of its decoders report a failed allocation as damage, and then only errno tells.
    if (archive_errno(archive_.get()) == ENOMEM || errno == ENOMEM) {
        throw std::bad_alloc();
    }
    if (entries_ == 0 && file_.head(2) == "PK") {
        throw FormatError(
            file_.size(),
            "the zip archive lacks the directory at its end, so it is truncated or damaged; copy it again");
    }
    const char* const reason = archive_error_string(archive_.get());
    throw FormatError(
        file_.offset() + position_,
        "the archive is truncated or damaged: " + shortened(reason != nullptr ? reason : "no reason is known", 120));
}

std::optional<ArchiveReader::Entry> ArchiveReader::next() {
    constexpr std::size_t mostEntries = 1'000'000;
    archive* const handle = archive_.get();
    for (archive_entry* header = nullptr;;) {
        errno = 0;
        const int result = archive_read_next_header(handle, &header);
        check(result == ARCHIVE_WARN ? ARCHIVE_OK : result);
        if (result == ARCHIVE_EOF) {
            return std::nullopt;
        }
        if (++entries_ > mostEntries) {
            throw Error("the archive has more than a million entries");
        }
        if (archive_entry_is_encrypted(header) != 0) {
            throw Error("the archive is encrypted; unpack it first");
        }
        // What it holds can be read all the same.
        const char* const stored = archive_entry_pathname(header);
        const std::string name =
            stored != nullptr ? stored : "entry " + std::to_string(entries_) + " (unreadable name)";
        if (const char* const target = archive_entry_hardlink(header)) {
            return Entry{.name = name, .linkTarget = target};
        }
        if (const char* const target = archive_entry_symlink(header)) {
            return Entry{.name = name,
                         .linkTarget = platform::textOf(std::filesystem::path(name).parent_path() / target)};
        }
        if (archive_entry_filetype(header) != AE_IFREG) {
            continue;
        }
        Entry entry{archive_format(handle) == ARCHIVE_FORMAT_RAW ? "" : name};
        if (archive_entry_size_is_set(header) != 0 && archive_entry_size(header) >= 0) {
            entry.size = archive_entry_size(header);
            entry.packing = packingOf(handle, header);
            entry.offset = archive_filter_bytes(handle, 0);
        }
        return entry;
    }
}

std::size_t ArchiveReader::read(std::span<char> out) {
    errno = 0;
    const la_ssize_t count = archive_read_data(archive_.get(), out.data(), out.size());
    check(count);
    return count;
}

}  // namespace netloupe
