#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "core/platform/utf8_locale.h"

struct archive;

namespace netloupe {

/// Writes a zip archive without compression, on one thread. Faults throw Error, or whatever the sink throws.
class ZipWriter {
public:
    using Sink = std::function<void(std::span<const std::byte>)>;

    explicit ZipWriter(Sink sink);

    void startFile(const std::string& name);
    void write(std::span<const std::byte> bytes);
    void finish();

private:
    void check(std::int64_t result) const;
    std::int64_t pass(const void* bytes, std::size_t count);

    /// libarchive takes names in the encoding of the thread's locale, and ours are UTF-8.
    platform::Utf8Locale locale_;
    Sink sink_;
    std::exception_ptr failure_;
    std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace netloupe
