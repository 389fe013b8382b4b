#pragma once

#include <QString>
#include <QStringList>
#include <map>

#include "app/paint/theme.h"
#include "core/model/model.h"
#include "core/tensor/named_tensor.h"

namespace netloupe {

/// Markup in which all text has been escaped. Only PageWriter makes any.
class Html {
public:
    Html() = default;
    Html operator+(const Html& other) const { return Html(markup_ + other.markup_); }
    bool isEmpty() const { return markup_.isEmpty(); }

private:
    friend class PageWriter;
    explicit Html(QString markup) : markup_(std::move(markup)) {}

    QString markup_;
};

/// Shows more or less of the part of the page with that key.
struct Unfold {
    std::string key;
    int level = 0;
};

struct CopyText {
    std::function<std::string()> text;
};

/// A page of a format's own documentation. The address never comes from a file.
struct Reference {
    std::string address;
};

using PageLink = std::variant<Place, Unfold, CopyText, NamedTensor, Reference>;

/// How far the user has unfolded each part of a page.
using Unfolded = std::map<std::string, int>;

struct Page {
    QString html;
    /// The targets of the page's anchors are positions in this list, so no file can supply one.
    std::vector<PageLink> links;
};

/// Writes a page of sections with two columns.
class PageWriter {
public:
    PageWriter(const Theme& theme, const Unfolded& unfolded) : theme_(theme), unfolded_(unfolded) {}

    static Html text(std::string_view plain);
    static Html lineBreak() { return Html(QStringLiteral("<br>")); }
    Html faint(const Html& html) const { return colored(html, theme_.faintText); }
    Html alarming(const Html& html) const { return colored(html, theme_.warning); }
    Html swatch(Category category) const;
    Html link(std::string_view label, PageLink target);
    /// Text of any length, with its line breaks. What is too long for the page can be copied.
    Html longText(const std::string& key, const std::string& plain);
    /// What follows a list that has been cut to limitFor(key, ...).
    Html moreLink(const std::string& key, std::size_t hidden, std::function<std::string()> wholeText);

    void title(const Html& heading, const Html& below);
    /// Appears only if a row follows.
    void section(std::string_view heading) { pendingSection_ = heading; }
    void row(const Html& label, const Html& content, int indent = 0);
    void row(std::string_view label, const Html& content) { row(faint(text(label)), content); }
    /// Leaves out an empty one.
    void textRow(const std::string& label, const std::string& plain);
    void wideRow(const Html& content);

    /// Calls `writeRow` for the first of `count` items, and offers the rest.
    void rows(const std::string& key, std::size_t count, const std::function<void(std::size_t)>& writeRow);
    int levelOf(const std::string& key, int initial = 0) const;
    std::size_t limitFor(const std::string& key, std::size_t initial) const;

    Page finish() &&;

private:
    static Html colored(const Html& html, const QColor& color);
    void startRow();

    const Theme& theme_;
    const Unfolded& unfolded_;
    Page page_;
    std::string pendingSection_;
    bool inTable_ = false;
};

}  // namespace netloupe
