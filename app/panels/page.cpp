#include "app/panels/page.h"

#include <QRegularExpression>

#include "app/paint/qt_types.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"

namespace netloupe {
namespace {

/// Qt lays out a page on the GUI thread, so no part may grow without end.
constexpr int deepestLevel = 2;
constexpr std::size_t longestLine = 2000;
constexpr std::size_t rowsAtFirst = 40;

QString escaped(std::string_view line) {
    return toQt(line).toHtmlEscaped();
}

}  // namespace

Html PageWriter::text(std::string_view plain) {
    return Html(escaped(shortened(plain, longestLine)));
}

Html PageWriter::colored(const Html& html, const QColor& color) {
    return html.isEmpty() ? html : Html("<span style='color:" + color.name() + "'>" + html.markup_ + "</span>");
}

Html PageWriter::swatch(Category category) const {
    const CardColors& colors = theme_.of(category);
    return colored(text("■ "), mixed(colors.fill, colors.border, 0.6));
}

Html PageWriter::link(std::string_view label, PageLink target) {
    page_.links.push_back(std::move(target));
    return Html("<a href='" + QString::number(page_.links.size() - 1) +
                "' style='text-decoration:none; color:" + theme_.accent.name() + "'>" + text(label).markup_ + "</a>");
}

Html PageWriter::longText(const std::string& key, const std::string& plain) {
    std::size_t shown = std::min(plain.size(), limitFor(key, 400));
    while (shown > 0 && shown < plain.size() && (static_cast<unsigned char>(plain[shown]) & 0xC0U) == 0x80U) {
        --shown;
    }
    QStringList lines;
    for (const std::string_view line : split(std::string_view(plain).substr(0, shown), '\n')) {
        lines.append(escaped(printable(line)));
    }
    const Html html(lines.join("<br>"));
    return shown == plain.size() ? html
                                 : html + text("… ") + moreLink(key, plain.size() - shown, [plain] { return plain; });
}

Html PageWriter::moreLink(const std::string& key, std::size_t hidden, std::function<std::string()> wholeText) {
    const std::string label = groupedDigits(hidden) + " more";
    const Html more = levelOf(key) < deepestLevel ? link(label, Unfold{key, levelOf(key) + 1}) : faint(text(label));
    return wholeText ? more + faint(text(" · ")) + link("copy all", CopyText{std::move(wholeText)}) : more;
}

void PageWriter::title(const Html& heading, const Html& below) {
    page_.html +=
        "<p style='margin:0; font-size:x-large; font-weight:600; white-space:pre-wrap'>" + heading.markup_ + "</p>";
    if (!below.isEmpty()) {
        page_.html += "<p style='margin:2px 0 0 0'>" + faint(below).markup_ + "</p>";
    }
}

void PageWriter::startRow() {
    if (!pendingSection_.empty() || !inTable_) {
        page_.html += inTable_ ? "</table>" : "";
        if (!pendingSection_.empty()) {
            page_.html += "<p style='margin:16px 0 0 0; font-weight:600'>" + text(pendingSection_).markup_ + "</p>";
        }
        page_.html += QString("<table width='100%' cellspacing='0' cellpadding='0' style='margin-top:") +
                      (pendingSection_.empty() ? "10" : "2") + "px'>";
        pendingSection_.clear();
        inTable_ = true;
    }
}

void PageWriter::row(const Html& label, const Html& content, int indent) {
    // A long key such as "tokenizer.ggml.token_type" reads better on its own line than broken in a word.
    static const QRegularExpression longWord("(?:^|>)[^<>\\s]{20}");
    if (indent == 0 && !content.isEmpty() && label.markup_.contains(longWord)) {
        wideRow(label);
        row(Html(), content, 0);
        return;
    }
    startRow();
    page_.html += "<tr><td width='38%' style='white-space:pre-wrap; padding:3px 8px 2px " +
                  QString::number(std::min(indent, 5) * 12) + "px'>" + label.markup_ +
                  "</td><td width='62%' style='white-space:pre-wrap; padding:3px 0 2px 0'>" +
                  (content.isEmpty() ? QString(' ') : content.markup_) + "</td></tr>";
}

void PageWriter::textRow(const std::string& label, const std::string& plain) {
    if (!plain.empty()) {
        row(label, longText(label, plain));
    }
}

void PageWriter::wideRow(const Html& content) {
    startRow();
    page_.html +=
        "<tr><td colspan='2' style='white-space:pre-wrap; padding:3px 0 2px 0'>" + content.markup_ + "</td></tr>";
}

void PageWriter::rows(const std::string& key, std::size_t count, const std::function<void(std::size_t)>& writeRow) {
    // Long lists go by pages, so that every item can be reached.
    constexpr std::size_t rowsPerPage = 300;
    const auto level = static_cast<std::size_t>(levelOf(key));
    const std::size_t first = level == 0 ? 0 : std::min((level - 1) * rowsPerPage, count);
    const std::size_t last = std::min(count, level == 0 ? rowsAtFirst : first + rowsPerPage);
    if (first > 0) {
        wideRow(link(groupedDigits(first) + " earlier", Unfold{key, levelOf(key) - 1}));
    }
    for (std::size_t i = first; i < last; ++i) {
        writeRow(i);
    }
    if (last < count) {
        wideRow(link(groupedDigits(count - last) + " more", Unfold{key, levelOf(key) + 1}));
    }
}

int PageWriter::levelOf(const std::string& key, int initial) const {
    const auto found = unfolded_.find(key);
    return found == unfolded_.end() ? initial : found->second;
}

std::size_t PageWriter::limitFor(const std::string& key, std::size_t initial) const {
    return initial << (3 * levelOf(key));
}

Page PageWriter::finish() && {
    page_.html += inTable_ ? "</table>" : "";
    return std::move(page_);
}

}  // namespace netloupe
