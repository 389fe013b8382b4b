#pragma once

#include <charconv>
#include <string>
#include <utility>

#include "formats/binary/paged_bytes.h"

namespace netloupe::pickle {

/// The bytes of a pickle, taken in order. Faults throw FormatError.
class Input {
public:
    explicit Input(const ByteRange& bytes) : bytes_(bytes) {}

    std::uint64_t position() const { return at_; }
    std::uint64_t size() const { return bytes_.size(); }

    /// Failures are reported at the start of their instruction.
    void startInstruction() { start_ = at_; }
    [[noreturn]] void fail(const std::string& message) const { bytes_.fail(start_, message); }

    template <class T>
    T take() {
        return bytes_.scalar<T>(std::exchange(at_, at_ + sizeof(T)), "the pickle");
    }

    ByteRange takeRange(std::uint64_t count) {
        ByteRange range = bytes_.range().slice(at_, count, "a value of the pickle");
        at_ += count;
        return range;
    }

    std::string takeText(std::uint64_t count) {
        std::string text = bytes_.text(at_, count, "a text of the pickle");
        at_ += count;
        return text;
    }

    std::string takeLine() {
        std::string line;
        for (char next = take<char>(); next != '\n'; next = take<char>()) {
            line += next;
        }
        return line;
    }

    template <class Number>
    Number takeNumberLine() {
        const std::string text = takeLine();
        Number number{};
        if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc()) {
            fail("the pickle holds a number that cannot be read");
        }
        return number;
    }

private:
    PagedBytes bytes_;
    std::uint64_t at_ = 0;
    std::uint64_t start_ = 0;
};

}  // namespace netloupe::pickle
