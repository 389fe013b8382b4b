#include "core/pages/page.h"

#include "core/tensor/range_text.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

RichText lineIn(std::string_view text, Tone tone) {
    constexpr std::size_t longestLine = 2000;
    return text.empty() ? RichText() : RichText{{{shortened(text, longestLine), tone}}};
}

}  // namespace

std::string RichText::plainText() const {
    std::string text;
    for (const Span& span : spans) {
        text += span.text;
    }
    return text;
}

RichText operator+(RichText first, const RichText& second) {
    first.spans.insert(first.spans.end(), second.spans.begin(), second.spans.end());
    return first;
}

RichText plain(std::string_view text) {
    return lineIn(text, Tone::Plain);
}

RichText faint(std::string_view text) {
    return lineIn(text, Tone::Faint);
}

RichText faint(RichText text) {
    for (Span& span : text.spans) {
        if (span.tone == Tone::Plain) {
            span.tone = Tone::Faint;
        }
    }
    return text;
}

RichText alarming(std::string_view text) {
    return lineIn(text, Tone::Warning);
}

RichText linkTo(std::string_view label, PageLink target) {
    RichText text = plain(label);
    if (!text.isEmpty()) {
        text.spans[0].link = std::move(target);
    }
    return text;
}

RichText withEndsInWords(RichText text) {
    for (Span& span : text.spans) {
        span.text = withEndsInWords(span.text);
    }
    return text;
}

RichText swatch(Category category) {
    return {{{.text = "■ ", .category = category}}};
}

RichText lineBreak() {
    return {{{.text = "\n"}}};
}

}  // namespace netloupe
