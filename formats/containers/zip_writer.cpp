#include "formats/containers/zip_writer.h"

#include <archive.h>
#include <archive_entry.h>

#include "core/model/errors.h"

namespace netloupe {

ZipWriter::ZipWriter(Sink sink) : sink_(std::move(sink)), archive_(archive_write_new(), archive_write_free) {
    const auto write = [](archive*, void* self, const void* bytes, std::size_t count) -> la_ssize_t {
        return static_cast<ZipWriter*>(self)->pass(bytes, count);
    };
    check(archive_write_set_format_zip(archive_.get()));
    check(archive_write_set_options(archive_.get(), "zip:compression=store,zip:zip64,zip:hdrcharset=UTF-8"));
    check(archive_write_set_bytes_in_last_block(archive_.get(), 1));
    check(archive_write_open(archive_.get(), this, nullptr, write, nullptr));
}

void ZipWriter::startFile(const std::string& name) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    check(archive_write_header(archive_.get(), entry.get()));
}

void ZipWriter::write(std::span<const std::byte> bytes) {
    check(archive_write_data(archive_.get(), bytes.data(), bytes.size()));
}

void ZipWriter::finish() {
    check(archive_write_close(archive_.get()));
}

void ZipWriter::check(std::int64_t result) const {
    if (failure_) {
        std::rethrow_exception(failure_);
    }
    if (result < ARCHIVE_WARN) {
        throw Error(std::string("the archive cannot be written: ") + archive_error_string(archive_.get()));
    }
}

std::int64_t ZipWriter::pass(const void* bytes, std::size_t count) {
    try {
        sink_({static_cast<const std::byte*>(bytes), count});
    } catch (...) {
        // No exception may cross libarchive.
        failure_ = std::current_exception();
        return ARCHIVE_FATAL;
    }
    return static_cast<std::int64_t>(count);
}

}  // namespace netloupe
