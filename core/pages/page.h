#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/model/ids.h"
#include "core/model/operator_info.h"
#include "core/tensor/named_tensor.h"

namespace netloupe {

/// Shows more or less of the part of the page with that key.
struct Unfold {
    std::string key;
    int level = 0;
};

/// How far the user has unfolded each part of a page.
using Unfolded = std::map<std::string, int>;

/// What is too long to show, and is made only if it is asked for. The page's model must still exist then.
struct CopyText {
    std::function<std::string()> text;
};

/// A page of a format's own documentation. The address never comes from a file.
struct Reference {
    std::string formatName;
    std::string address;
};

using PageLink = std::variant<Place, Unfold, CopyText, NamedTensor, Reference>;

enum class Tone : std::uint8_t { Plain, Faint, Warning };

struct Span {
    /// Printable apart from line breaks, and never markup.
    std::string text;
    Tone tone = Tone::Plain;
    /// It has the colour of these operators.
    std::optional<Category> category;
    std::optional<PageLink> link;
};

/// Spans that are read one after another. None of them is empty.
struct RichText {
    std::vector<Span> spans;

    bool isEmpty() const { return spans.empty(); }
    std::string plainText() const;
};

RichText operator+(RichText first, const RichText& second);

/// One printable line, shortened if it is very long.
RichText plain(std::string_view text);
RichText faint(std::string_view text);
RichText faint(RichText text);
RichText alarming(std::string_view text);
RichText linkTo(std::string_view label, PageLink target);
/// See withEndsInWords for a plain text.
RichText withEndsInWords(RichText text);
/// A small square, as in a legend.
RichText swatch(Category category);
RichText lineBreak();

struct PageRow {
    /// Without one, the content takes the whole width.
    std::optional<RichText> label;
    RichText content;
    /// The depth within a tree.
    int indent = 0;
};

struct PageSection {
    /// Empty for the facts under the title.
    std::string heading;
    /// At least one.
    std::vector<PageRow> rows;
};

/// What a panel says about one thing. It is short whatever the model holds, and has links that unfold the rest.
struct Page {
    RichText title;
    RichText subtitle;
    std::vector<PageSection> sections;
};

}  // namespace netloupe
