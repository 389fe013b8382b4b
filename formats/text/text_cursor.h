#pragma once

#include <algorithm>
#include <string_view>

namespace netloupe {

/// A place in a text that is parsed by hand. It always stands at a word or sign: white space and comments are skipped.
class TextCursor {
public:
    /// A comment runs from its mark to the end of the line. The text must outlive the cursor.
    TextCursor(std::string_view text, std::string_view commentMark);

    std::size_t position() const { return at_; }
    void moveTo(std::size_t position);
    std::string_view rest() const { return text_.substr(at_); }
    /// From an earlier position to the end of what was last taken.
    std::string_view since(std::size_t start) const { return text_.substr(start, std::max(takenEnd_, start) - start); }
    bool atEnd() const { return at_ == text_.size(); }
    /// 0 at the end.
    char next() const { return atEnd() ? '\0' : text_[at_]; }
    bool isAt(std::string_view sign) const { return rest().starts_with(sign); }
    /// Whether a line ended, or whether any space lay, between what was last taken and here.
    bool startsLine() const { return text_.substr(takenEnd_, at_ - takenEnd_).find('\n') != std::string_view::npos; }
    bool followsSpace() const { return takenEnd_ < at_; }

    std::string_view take(std::size_t count);
    bool takeIf(std::string_view sign);
    void expect(std::string_view sign);
    /// Letters, digits, underscores and the further characters. It may be empty.
    std::string_view peekWord(std::string_view further = {}) const;
    std::string_view takeWord(std::string_view further = {}) { return take(peekWord(further).size()); }
    /// With its sign, fraction and exponent, or a word such as "inf".
    std::string_view takeNumber();
    /// What lies between the quotes, with its escapes as they are.
    std::string_view takeQuoted();

    /// Throws FormatError, with the number of the line.
    [[noreturn]] void fail(std::string_view expected) const;

    /// Bounds recursion, while it lives.
    class Nesting {
    public:
        explicit Nesting(TextCursor& cursor);
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;
        ~Nesting() { --depth_; }

    private:
        int& depth_;
    };

private:
    std::string_view text_;
    std::string_view commentMark_;
    std::size_t at_ = 0;
    std::size_t takenEnd_ = 0;
    int depth_ = 0;
};

}  // namespace netloupe
