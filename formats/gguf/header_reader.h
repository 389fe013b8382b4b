#pragma once

#include <algorithm>

#include "core/model/attribute.h"
#include "core/model/progress.h"
#include "formats/binary/paged_bytes.h"

namespace netloupe::gguf {

/// Reads the numbers, texts and typed values of a header in turn, in either byte order. Throws FormatError.
class HeaderReader {
public:
    HeaderReader(const ByteRange& bytes, bool isBigEndian) : bytes_(bytes), isBigEndian_(isBigEndian) {}

    std::uint64_t position() const { return at_; }

    template <class Number>
    Number number() {
        auto value = bytes_.scalar<Number>(at_, "the header");
        at_ += sizeof(Number);
        if (isBigEndian_) {
            std::ranges::reverse(std::as_writable_bytes(std::span(&value, 1)));
        }
        return value;
    }

    /// A number of items that follow, each of which takes at least `bytesEach`.
    std::uint64_t count(std::uint64_t bytesEach);
    std::string text();
    void skipText() { at_ += count(1); }
    /// A long list becomes a tensor, which is read only if someone looks.
    AttributeValue value(std::uint32_t kind, const Progress& progress, int depth = 0);

private:
    AttributeValue list(const Progress& progress, int depth);

    PagedBytes bytes_;
    bool isBigEndian_;
    std::uint64_t at_ = 0;
};

}  // namespace netloupe::gguf
