#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/source.h"

namespace netloupe {

/// Makes many small reads of a file cheap, with bounded memory. Every read is checked. For one thread.
class PagedBytes {
public:
    explicit PagedBytes(ByteRange range) : range_(std::move(range)) {}

    const ByteRange& range() const { return range_; }
    std::uint64_t size() const { return range_.size(); }

    void read(std::uint64_t at, std::span<std::byte> out, std::string_view what);
    std::string text(std::uint64_t at, std::uint64_t count, std::string_view what);

    template <class T>
    T scalar(std::uint64_t at, std::string_view what) {
        T value{};
        const Page& page = pages_[at / pageSize % pages_.size()];
        if (page.number == at / pageSize && at % pageSize + sizeof(T) <= page.bytes.size()) {
            std::memcpy(static_cast<void*>(&value), page.bytes.data() + at % pageSize, sizeof(T));
        } else {
            read(at, std::as_writable_bytes(std::span(&value, 1)), what);
        }
        return value;
    }

    /// Reads a base-128 integer and moves `at` past it.
    std::uint64_t varint(std::uint64_t& at, std::string_view what);

    /// Throws FormatError for the byte at `at`.
    [[noreturn]] void fail(std::uint64_t at, const std::string& message) const;

private:
    static constexpr std::uint64_t pageSize = 16384;

    struct Page {
        std::uint64_t number = UINT64_MAX;
        std::vector<std::byte> bytes;
    };

    ByteRange range_;
    std::array<Page, 128> pages_;
};

}  // namespace netloupe
