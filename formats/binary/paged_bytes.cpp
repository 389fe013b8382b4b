#include "formats/binary/paged_bytes.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/model/errors.h"

namespace netloupe {

void PagedBytes::read(std::uint64_t at, std::span<std::byte> out, std::string_view what) {
    range_.require(at, out.size(), what);
    if (out.size() >= pageSize) {
        range_.read(at, out);
        return;
    }
    while (!out.empty()) {
        const std::uint64_t number = at / pageSize;
        Page& page = pages_[number % pages_.size()];
        if (page.number != number) {
            page.number = UINT64_MAX;
            page.bytes.resize(std::min(pageSize, size() - number * pageSize));
            range_.read(number * pageSize, page.bytes);
            page.number = number;
        }
        const std::size_t count = std::min(out.size(), page.bytes.size() - at % pageSize);
        std::memcpy(out.data(), page.bytes.data() + at % pageSize, count);
        out = out.subspan(count);
        at += count;
    }
}

std::string PagedBytes::text(std::uint64_t at, std::uint64_t count, std::string_view what) {
    range_.require(at, count, what);
    std::string bytes(count, '\0');
    read(at, std::as_writable_bytes(std::span(bytes)), what);
    return bytes;
}

std::uint64_t PagedBytes::varint(std::uint64_t& at, std::string_view what) {
    const std::uint64_t start = at;
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const auto byte = scalar<std::uint8_t>(at++, what);
        value |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    fail(start, fmt::format("{} is longer than ten bytes", what));
}

void PagedBytes::fail(std::uint64_t at, const std::string& message) const {
    throw FormatError(range_.offset() + std::min(at, size()), message);
}

}  // namespace netloupe
