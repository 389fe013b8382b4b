#pragma once

#include "core/pages/page.h"

namespace netloupe {

/// Fills a page, and cuts texts and lists to what the user has unfolded. A `key` names such a part within its page.
class PageWriter {
public:
    explicit PageWriter(const Unfolded& unfolded) : unfolded_(unfolded) {}

    void title(RichText heading, RichText below = {});
    /// Appears only if a row follows.
    void section(std::string_view heading) { pendingSection_ = heading; }
    void row(RichText label, RichText content, int indent = 0);
    void row(std::string_view label, RichText content) { row(faint(label), std::move(content)); }
    /// Leaves out an empty one.
    void textRow(const std::string& label, std::string_view text);
    void wideRow(RichText content);
    /// Calls `writeRow` for the first of `count` items, and offers the rest.
    void rows(const std::string& key, std::size_t count, const std::function<void(std::size_t)>& writeRow);

    /// Text of any length, with its line breaks. What is too long for the page can be copied.
    RichText longText(const std::string& key, std::string_view text) const;
    /// What follows a list that has been cut to limitFor(key, ...).
    RichText moreLink(const std::string& key, std::size_t hidden, CopyText whole) const;

    int levelOf(const std::string& key, int initial = 0) const;
    std::size_t limitFor(const std::string& key, std::size_t initial) const;

    Page finish() && { return std::move(page_); }

private:
    void add(PageRow row);

    const Unfolded& unfolded_;
    Page page_;
    std::string pendingSection_;
};

}  // namespace netloupe
