#include "core/pages/page_writer.h"

#include <algorithm>
#include <utility>

#include "core/text/display_text.h"
#include "core/text/plain_text.h"

namespace netloupe {
namespace {

/// The window lays out a page on the GUI thread, so no part may grow without end.
constexpr int deepestLevel = 2;
constexpr std::size_t rowsAtFirst = 40;
/// Long lists go by pages, so that every item can be reached.
constexpr std::size_t rowsPerPage = 300;

/// At most `limit` bytes, and no part of a character.
std::string_view wholeCharactersOf(std::string_view text, std::size_t limit) {
    const auto continuesCharacter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
    while (limit > 0 && limit < text.size() && continuesCharacter(text[limit])) {
        --limit;
    }
    return text.substr(0, limit);
}

RichText printableLines(std::string_view text) {
    std::string lines;
    for (const std::string_view line : split(text, '\n')) {
        lines += printable(line) + '\n';
    }
    return text.empty() ? RichText() : RichText{{{.text = lines.substr(0, lines.size() - 1)}}};
}

}  // namespace

void PageWriter::title(RichText heading, RichText below) {
    page_.title = std::move(heading);
    page_.subtitle = faint(std::move(below));
}

void PageWriter::add(PageRow row) {
    if (!pendingSection_.empty() || page_.sections.empty()) {
        page_.sections.push_back({std::exchange(pendingSection_, {})});
    }
    page_.sections.back().rows.push_back(std::move(row));
}

void PageWriter::row(RichText label, RichText content, int indent) {
    add({std::move(label), std::move(content), indent});
}

void PageWriter::textRow(const std::string& label, std::string_view text) {
    if (!text.empty()) {
        row(label, longText(label, text));
    }
}

void PageWriter::wideRow(RichText content) {
    add({.content = std::move(content)});
}

void PageWriter::rows(const std::string& key, std::size_t count, const std::function<void(std::size_t)>& writeRow) {
    const int level = levelOf(key);
    const std::size_t first = level == 0 ? 0 : std::min((level - 1) * rowsPerPage, count);
    const std::size_t last = std::min(count, level == 0 ? rowsAtFirst : first + rowsPerPage);
    if (first > 0) {
        wideRow(linkTo(groupedDigits(first) + " earlier", Unfold{key, level - 1}));
    }
    for (std::size_t i = first; i < last; ++i) {
        writeRow(i);
    }
    if (last < count) {
        wideRow(linkTo(groupedDigits(count - last) + " more", Unfold{key, level + 1}));
    }
}

RichText PageWriter::longText(const std::string& key, std::string_view text) const {
    const std::string_view shown = wholeCharactersOf(text, limitFor(key, 400));
    if (shown.size() == text.size()) {
        return printableLines(text);
    }
    const CopyText whole{[copy = std::string(text)] { return copy; }};
    return printableLines(shown) + plain("… ") + moreLink(key, text.size() - shown.size(), whole);
}

RichText PageWriter::moreLink(const std::string& key, std::size_t hidden, CopyText whole) const {
    const std::string label = groupedDigits(hidden) + " more";
    const RichText more = levelOf(key) < deepestLevel ? linkTo(label, Unfold{key, levelOf(key) + 1}) : faint(label);
    return more + faint(" · ") + linkTo("copy all", std::move(whole));
}

int PageWriter::levelOf(const std::string& key, int initial) const {
    const auto found = unfolded_.find(key);
    return found == unfolded_.end() ? initial : found->second;
}

std::size_t PageWriter::limitFor(const std::string& key, std::size_t initial) const {
    // Each level shows eight times as much.
    return initial << (3 * levelOf(key));
}

}  // namespace netloupe
