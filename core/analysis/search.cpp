#include "core/analysis/search.h"

#include <algorithm>
#include <cstring>
#include <set>

#include <re2/re2.h>

#include "core/analysis/lookup.h"
#include "core/model/titles.h"
#include "core/tensor/value_text.h"
#include "core/text/plain_text.h"

namespace netloupe {
namespace {

constexpr std::array<std::string_view, SearchIndex::FieldCount> fieldPrefixes{
    "name:", "type:", "dtype:", "shape:", "attr:", "scope:", "graph:", "precision:"};

/// "1,3,224", "[1, 3, 224]" and "1×3×224" all become "1x3x224".
std::string plainShape(std::string_view text) {
    std::string shape;
    for (const char byte : text) {
        if (byte == ',' || byte == '\x97') {
            shape += 'x';
        } else if (std::string_view("[]() \xC3").find(byte) == std::string_view::npos) {
            shape += byte;
        }
    }
    return shape;
}

std::string shapeOfType(const ValueType& type) {
    return type.shape ? plainShape(shapeText(*type.shape)) : "";
}

/// Each as "name=value", and without spaces, so that one word finds "strides=[2,2]".
std::string attributeWords(const Model& model, const Node& node) {
    std::string words;
    for (const Attribute& attribute : node.attributes) {
        std::string text = attributeText(model, attribute.value, 16).substr(0, 400);
        if (attribute.value.as<std::string>() == nullptr) {
            std::erase(text, ' ');
        }
        words += attribute.name + '=' + text + ' ';
    }
    return words;
}

struct QueryWord {
    std::string text;
    bool isNegated = false;
};

/// A minus before a digit belongs to a number.
bool startsWithNegation(std::string_view rest) {
    const bool hasMore = rest.size() > 1 && rest[1] != ' ';
    return hasMore && (rest[0] == '!' || (rest[0] == '-' && (rest[1] < '0' || rest[1] > '9')));
}

std::vector<QueryWord> wordsOf(std::string_view query) {
    std::vector<QueryWord> words(1);
    bool quoted = false;
    for (std::size_t at = 0; at < query.size(); ++at) {
        const bool isStart = !quoted && (at == 0 || query[at - 1] == ' ');
        if (query[at] == '"') {
            quoted = !quoted;
        } else if (query[at] == ' ' && !quoted) {
            words.emplace_back();
        } else if (isStart && startsWithNegation(query.substr(at))) {
            words.back().isNegated = true;
        } else {
            words.back().text += query[at];
        }
    }
    std::erase_if(words, [](const QueryWord& word) { return word.text.empty(); });
    return words;
}

/// FieldCount if it names none.
std::size_t fieldNamedBy(std::string_view word) {
    return std::ranges::find_if(fieldPrefixes, [&](std::string_view name) { return word.starts_with(name); }) -
           fieldPrefixes.begin();
}

/// These two give SIZE_MAX if there is none.
std::size_t nextMatch(const std::string& text, std::size_t from, const RE2& expression) {
    re2::StringPiece found;
    return expression.Match(text, from, text.size(), RE2::UNANCHORED, &found, 1) ? found.data() - text.data()
                                                                                 : SIZE_MAX;
}

std::size_t nextOccurrence(const std::string& text, std::size_t from, const std::string& needle) {
#ifdef _WIN32
    return text.find(needle, from);
#else
    // Unlike find(), it does not stop at every first letter.
    const void* found = memmem(&text[from], text.size() - from, needle.data(), needle.size());
    return found != nullptr ? static_cast<const char*>(found) - text.data() : SIZE_MAX;
#endif
}

}  // namespace

void SearchIndex::Column::add(std::string_view line) {
    starts.push_back(text.size());
    text += lowerCase(line);
    std::replace(text.begin() + static_cast<std::ptrdiff_t>(starts.back()), text.end(), '\n', ' ');
    text += '\n';
}

std::string_view SearchIndex::Column::line(std::size_t entry) const {
    return std::string_view(text).substr(
        starts[entry], (entry + 1 < starts.size() ? starts[entry + 1] : text.size()) - starts[entry] - 1);
}

template <class Next>
void SearchIndex::Column::mark(std::vector<bool>& matches, Next next) const {
    for (std::size_t entry = 0; entry < starts.size(); ++entry) {
        const std::size_t position = next(starts[entry]);
        if (position >= text.size()) {
            break;
        }
        while (entry + 1 < starts.size() && starts[entry + 1] <= position) {
            ++entry;
        }
        matches[entry] = true;
    }
}

SearchIndex::SearchIndex(const Model& model, const Shapes& shapes, std::vector<SearchAlias> aliases,
                         const Progress& progress)
    : aliases_(std::move(aliases)) {
    for (const SearchAlias& alias : aliases_) {
        const std::string title = graphTitle(model, alias.place.graph).substr(0, 200);
        add(alias.place, {alias.name, alias.type, "", "", "", *model[alias.place.graph][alias.place.node].scope, title,
                          alias.precision});
    }
    for (std::size_t index = 0; index < model.graphs.size(); ++index) {
        const auto id = idAt<GraphId>(index);
        const Graph& graph = model[id];
        const std::string title = graphTitle(model, id).substr(0, 200);
        for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
            progress.throwIfCancelled();
            const Node& node = graph.nodes[i];
            const ValueType result =
                node.firstOutput() == noValue ? ValueType() : shapes.typeOf(graph[node.firstOutput()]);
            add(Place::of(id, idAt<NodeId>(i)),
                {node.name, node.shownType() + (node.op->displayType.empty() ? "" : ' ' + node.op->type),
                 std::string(result.dtype.name()), shapeOfType(result), attributeWords(model, node), *node.scope,
                 title});
        }
        for (std::size_t i = 0; i < graph.values.size(); ++i) {
            const Value& value = graph.values[i];
            const ValueType& type = shapes.typeOf(value);
            add(Place::of(id, idAt<ValueId>(i)),
                {value.name, "", std::string(type.dtype.name()) + type.composite, shapeOfType(type), "", "", title});
        }
    }
}

void SearchIndex::add(const Place& place, const std::array<std::string, FieldCount>& fields) {
    places_.push_back(place);
    for (std::size_t field = 0; field < FieldCount; ++field) {
        columns_[field].add(fields[field]);
    }
}

std::vector<bool> SearchIndex::matchesOf(std::string_view word, bool asRegularExpression) const {
    std::vector<bool> matches(places_.size());
    if (const std::optional<std::size_t> index = indexIn(word)) {
        for (std::size_t entry = 0; entry < places_.size(); ++entry) {
            matches[entry] =
                index == (places_[entry].node != noNode ? indexOf(places_[entry].node) : indexOf(places_[entry].value));
        }
        return matches;
    }
    const std::size_t named = fieldNamedBy(word);
    const bool hasField = named != FieldCount;
    word.remove_prefix(hasField ? fieldPrefixes[named].size() : 0);
    RE2::Options options(RE2::Quiet);
    options.set_case_sensitive(false);
    options.set_never_nl(true);
    const RE2 expression("(?m)" + std::string(asRegularExpression ? word : ""), options);
    if (!expression.ok()) {
        throw Error("not a valid regular expression: " + expression.error());
    }
    const std::size_t first = hasField ? named : 0;
    for (std::size_t field = first; field < (hasField ? first + 1 : std::size_t{GraphName}); ++field) {
        const std::string& text = columns_[field].text;
        const std::string needle = lowerCase(field == Shape ? plainShape(word) : word);
        if (asRegularExpression) {
            columns_[field].mark(matches, [&](std::size_t from) { return nextMatch(text, from, expression); });
        } else if (!needle.empty() || word.empty()) {
            columns_[field].mark(matches, [&](std::size_t from) { return nextOccurrence(text, from, needle); });
        }
    }
    return matches;
}

std::vector<bool> SearchIndex::missesOf(std::string_view word, bool asRegularExpression) const {
    std::vector<bool> misses = matchesOf(word, asRegularExpression);
    const std::size_t field = fieldNamedBy(word);
    for (std::size_t entry = 0; entry < misses.size(); ++entry) {
        misses[entry] = !misses[entry] && (field == FieldCount || !columns_[field].line(entry).empty());
    }
    return misses;
}

std::vector<SearchHit> SearchIndex::find(std::string_view query, bool asRegularExpressions) const {
    std::vector<std::vector<bool>> matches;
    for (const QueryWord& word : wordsOf(query)) {
        matches.push_back(word.isNegated ? missesOf(word.text, asRegularExpressions)
                                         : matchesOf(word.text, asRegularExpressions));
    }
    const std::string whole = lowerCase(query);
    std::array<std::vector<SearchHit>, 5> ranked;
    std::set<std::pair<GraphId, NodeId>> foundByAlias;
    for (std::size_t entry = 0; !matches.empty() && entry < places_.size(); ++entry) {
        const SearchHit hit{places_[entry], entry < aliases_.size() ? &aliases_[entry] : nullptr};
        // A pasted name is found even if it has quotes or looks like a filter.
        const bool isExact = columns_[Name].line(entry) == whole;
        if (!isExact && !std::ranges::all_of(matches, [&](const std::vector<bool>& word) { return word[entry]; })) {
            continue;
        }
        if (hit.alias != nullptr) {
            foundByAlias.emplace(hit.graph, hit.node);
        } else if (foundByAlias.contains({hit.graph, hit.node})) {
            continue;
        }
        const std::size_t valuePenalty = hit.node == noNode ? 1 : 0;
        const std::size_t inexactRank = columns_[Type].line(entry) == whole ? 2 : 3 + valuePenalty;
        ranked[isExact ? valuePenalty : inexactRank].push_back(hit);
    }
    for (const std::vector<SearchHit>& later : std::span(ranked).subspan(1)) {
        ranked[0].insert(ranked[0].end(), later.begin(), later.end());
    }
    return std::move(ranked[0]);
}

}  // namespace netloupe
