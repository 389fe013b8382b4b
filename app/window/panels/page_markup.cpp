#include "app/window/panels/page_markup.h"

#include <QRegularExpression>
#include <algorithm>

#include "app/render/qt_types.h"

namespace netloupe {
namespace {

QString colored(const QString& html, const QColor& color) {
    return "<span style='color:" + color.name() + "'>" + html + "</span>";
}

/// A long dotted key reads better on its own line than broken in a word.
bool needsOwnLine(const RichText& label) {
    static const QRegularExpression longWord("^\\S{20}");
    return std::ranges::any_of(label.spans, [](const Span& span) { return toQt(span.text).contains(longWord); });
}

/// Such as the names of most ports, which then leave more room for names and shapes.
bool hasShortLabel(const PageRow& row) {
    constexpr std::size_t longestShortLabel = 6;
    return !row.label || (row.indent == 0 && row.label->plainText().size() <= longestShortLabel);
}

/// A shape with a long name in it would be broken within that name, in the narrow column.
bool needsWholeWidth(const RichText& content) {
    static const QRegularExpression shapeWithNames(R"(^\w*\[[^\]]*[A-Za-z])");
    static const QRegularExpression longWord(R"(\S{23})");
    return std::ranges::any_of(content.spans, [](const Span& span) {
        const QString text = toQt(span.text);
        return !span.link && text.contains(shapeWithNames) && text.contains(longWord);
    });
}

class MarkupWriter {
public:
    explicit MarkupWriter(const Theme& theme) : theme_(theme) {}

    PageMarkup write(const Page& page) && {
        markup_.html += "<p style='margin:0; font-size:x-large; font-weight:600; white-space:pre-wrap'>" +
                        htmlOf(page.title) + "</p>";
        if (!page.subtitle.isEmpty()) {
            markup_.html += "<p style='margin:2px 0 0 0'>" + htmlOf(page.subtitle) + "</p>";
        }
        std::ranges::for_each(page.sections, [&](const PageSection& section) { writeSection(section); });
        return std::move(markup_);
    }

private:
    void writeSection(const PageSection& section) {
        if (!section.heading.empty()) {
            markup_.html += "<p style='margin:16px 0 0 0; font-weight:600'>" + htmlOf(plain(section.heading)) + "</p>";
        }
        markup_.html += QString("<table width='100%' cellspacing='0' cellpadding='0' style='margin-top:") +
                        (section.heading.empty() ? "10" : "2") + "px'>";
        labelShare_ = std::ranges::all_of(section.rows, hasShortLabel) ? 20 : 38;
        for (const PageRow& row : section.rows) {
            if (!row.label) {
                writeWideRow(row.content);
            } else if (row.indent == 0 && needsWholeWidth(row.content)) {
                writeWideRow(*row.label);
                writeWideRow(row.content, 1);
            } else if (row.indent == 0 && !row.content.isEmpty() && needsOwnLine(*row.label)) {
                writeWideRow(*row.label);
                writeRow({}, row.content, 0);
            } else {
                writeRow(*row.label, row.content, row.indent);
            }
        }
        markup_.html += "</table>";
    }

    void writeRow(const RichText& label, const RichText& content, int indent) {
        markup_.html += "<tr><td width='" + QString::number(labelShare_) +
                        "%' style='white-space:pre-wrap; padding:3px 8px 2px " +
                        QString::number(std::min(indent, 5) * 12) + "px'>" + htmlOf(label) + "</td>";
        markup_.html += "<td width='" + QString::number(100 - labelShare_) +
                        "%' style='white-space:pre-wrap; padding:3px 0 2px 0'>" +
                        (content.isEmpty() ? QString(' ') : htmlOf(content)) + "</td></tr>";
    }

    void writeWideRow(const RichText& content, int indent = 0) {
        markup_.html += "<tr><td colspan='2' style='white-space:pre-wrap; padding:3px 0 2px " +
                        QString::number(indent * 12) + "px'>" + htmlOf(content) + "</td></tr>";
    }

    QString htmlOf(const RichText& text) {
        QString html;
        for (const Span& span : text.spans) {
            html += htmlOf(span);
        }
        return html;
    }

    QString htmlOf(const Span& span) {
        QString text = toQt(span.text).toHtmlEscaped().replace('\n', "<br>");
        if (span.link) {
            markup_.links.push_back(*span.link);
            return "<a href='" + QString::number(markup_.links.size() - 1) +
                   "' style='text-decoration:none; color:" + theme_.accent.name() + "'>" + text + "</a>";
        }
        if (span.category) {
            const CardColors& colors = theme_.of(*span.category);
            return colored(text, mixed(colors.fill, colors.border, 0.6));
        }
        switch (span.tone) {
            case Tone::Faint: return colored(text, theme_.faintText);
            case Tone::Warning: return colored(text, theme_.warning);
            case Tone::Plain: break;
        }
        return text;
    }

    const Theme& theme_;
    PageMarkup markup_;
    /// Of the width, in percent, within the section that is being written.
    int labelShare_ = 0;
};

}  // namespace

PageMarkup markupOf(const Page& page, const Theme& theme) {
    return MarkupWriter(theme).write(page);
}

}  // namespace netloupe
