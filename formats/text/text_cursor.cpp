#include "formats/text/text_cursor.h"

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"

namespace netloupe {
namespace {

bool isInWord(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '_';
}

}  // namespace

TextCursor::TextCursor(std::string_view text, std::string_view commentMark) : text_(text), commentMark_(commentMark) {
    moveTo(text.size() - withoutByteOrderMark(text).size());
}

void TextCursor::moveTo(std::size_t position) {
    at_ = takenEnd_ = std::min(position, text_.size());
    for (;;) {
        at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
        if (!isAt(commentMark_)) {
            return;
        }
        at_ = std::min(text_.find('\n', at_), text_.size());
    }
}

std::string_view TextCursor::take(std::size_t count) {
    const std::string_view taken = text_.substr(at_, count);
    if (!taken.empty()) {
        moveTo(at_ + taken.size());
    }
    return taken;
}

bool TextCursor::takeIf(std::string_view sign) {
    return isAt(sign) && !take(sign.size()).empty();
}

void TextCursor::expect(std::string_view sign) {
    if (!takeIf(sign)) {
        fail(fmt::format("\"{}\"", sign));
    }
}

std::string_view TextCursor::peekWord(std::string_view further) const {
    const std::string_view ahead = rest();
    const auto belongs = [&](char character) {
        return isInWord(character) || further.find(character) != std::string_view::npos;
    };
    return {ahead.begin(), std::ranges::find_if_not(ahead, belongs)};
}

std::string_view TextCursor::takeNumber() {
    const std::string_view ahead = rest();
    std::size_t size = 0;
    for (; size < ahead.size(); ++size) {
        const bool isSign = (ahead[size] == '-' || ahead[size] == '+') &&
                            (size == 0 || ahead[size - 1] == 'e' || ahead[size - 1] == 'E');
        if (!isSign && !isInWord(ahead[size]) && ahead[size] != '.') {
            break;
        }
    }
    if (size == 0) {
        fail("a number");
    }
    return take(size);
}

std::string_view TextCursor::takeQuoted() {
    const std::string_view ahead = rest();
    for (std::size_t end = ahead.find('"', 1); next() == '"' && end != std::string_view::npos;
         end = ahead.find('"', end + 1)) {
        const std::size_t backslashes = end - 1 - ahead.find_last_not_of('\\', end - 1);
        if (backslashes % 2 == 0) {
            return take(end + 1).substr(1, end - 1);
        }
    }
    fail("a whole string");
}

void TextCursor::fail(std::string_view expected) const {
    const auto line = std::ranges::count(text_.substr(0, at_), '\n') + 1;
    if (atEnd()) {
        throw FormatError(at_, fmt::format("the text ends in line {}, where {} should follow", line, expected));
    }
    const std::string_view found = rest().substr(0, std::min<std::size_t>(rest().find('\n'), 30));
    throw FormatError(at_, fmt::format("line {} should have {}, but has \"{}\"", line, expected, printable(found)));
}

TextCursor::Nesting::Nesting(TextCursor& cursor) : depth_(cursor.depth_) {
    constexpr int deepest = 100;
    if (depth_ == deepest) {
        throw FormatError(cursor.at_, fmt::format("it is nested more than {} deep", deepest));
    }
    ++depth_;
}

}  // namespace netloupe
