#include "core/diagram/edge_text.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <unordered_set>

#include "core/analysis/shapes/size_names.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"

namespace netloupe {

namespace {

constexpr std::size_t longestEdgeLabel = 48;

bool isPartOfName(unsigned char letter) {
    return letter >= 0x80 || letter == '_' || letter == '.' || std::isalnum(letter) != 0;
}

/// The names and numbers of an expression, and what lies between them.
std::vector<std::string_view> tokensOf(std::string_view symbol) {
    std::vector<std::string_view> tokens;
    for (std::size_t start = 0, end = 1; start < symbol.size(); ++end) {
        if (end == symbol.size() || isPartOfName(symbol[end]) != isPartOfName(symbol[start])) {
            tokens.push_back(symbol.substr(start, end - start));
            start = end;
        }
    }
    return tokens;
}

/// "past_sequence_length" as "past_seq_len".
std::string abbreviated(std::string_view name) {
    constexpr std::size_t longestName = 12;
    constexpr std::size_t longestWord = 5;
    if (name.size() <= longestName) {
        return std::string(name);
    }
    std::string text;
    for (const std::string_view word : split(name, '_')) {
        const bool isPlain = std::ranges::all_of(word, [](char letter) { return letter >= 'a' && letter <= 'z'; });
        text += isPlain && word.size() > longestWord && word != name ? word.substr(0, 3) : word;
        text += '_';
    }
    text.pop_back();
    return text;
}

bool tellsSomething(const Dimension& dimension) {
    return dimension.isNumber() || !dimension.symbol.empty();
}

}  // namespace

EdgeText::EdgeText(const Graph& graph, const Shapes& shapes) : shapes_(shapes) {
    std::unordered_set<const ValueType*> types;
    for (const Value& value : graph.values) {
        const ValueType& type = shapes.typeOf(value);
        const std::optional<Shape>& shape = type.shape;
        if (!shape || value.tensor || !types.insert(&type).second) {
            continue;
        }
        for (const Dimension& dimension : *shape) {
            if (!dimension.symbol.empty()) {
                shortForms_.try_emplace(dimension.symbol);
            }
        }
    }
    std::map<std::string, std::set<std::string_view>> meanings;
    for (const auto& entry : shortForms_) {
        for (const std::string_view token : tokensOf(entry.first)) {
            meanings[abbreviated(token)].insert(token);
        }
    }
    for (auto& [symbol, shortForm] : shortForms_) {
        const std::vector<std::string_view> tokens = tokensOf(symbol);
        if (std::ranges::any_of(tokens, isPlaceholderName)) {
            continue;
        }
        for (const std::string_view token : tokens) {
            const std::string brief = abbreviated(token);
            shortForm += meanings[brief].size() == 1 ? std::string_view(brief) : token;
        }
    }
}

std::string EdgeText::textOf(Shape shape) const {
    for (Dimension& dimension : shape) {
        if (const auto found = shortForms_.find(dimension.symbol); found != shortForms_.end()) {
            dimension.symbol = found->second;
        }
    }
    // A size is left out whole, since the start of one name can be the start of another.
    const auto lengthOf = [](const Dimension& dimension) { return dimension.symbol.size(); };
    for (std::size_t dropped = 0; dropped < std::min(shape.size(), mostAxes); ++dropped) {
        Dimension& longest = *std::ranges::max_element(shape, {}, lengthOf);
        if (lengthOf(longest) <= std::string_view("…").size() || shapeText(shape).size() <= longestEdgeLabel) {
            break;
        }
        longest.symbol = "…";
    }
    return shortened(shapeText(shape), longestEdgeLabel);
}

std::string EdgeText::labelOf(const Value& value) const {
    const ValueType& type = shapes_.typeOf(value);
    // A shape of which only the rank is known would be mere clutter.
    if (!type.shape || (!type.shape->empty() && std::ranges::none_of(*type.shape, tellsSomething))) {
        return shortened(type.composite, longestEdgeLabel);
    }
    const Shape* overruled = shapes_.overruledShapeOf(value);
    const auto mayBeEqual = [](const Dimension& one, const Dimension& other) {
        return !one.isNumber() || !other.isNumber() || one == other;
    };
    if (overruled != nullptr && !std::ranges::equal(*type.shape, *overruled, mayBeEqual)) {
        return textOf(*type.shape) + ", inferred " + textOf(*overruled);
    }
    return textOf(*type.shape);
}

}  // namespace netloupe
