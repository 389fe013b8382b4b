#pragma once

#include <array>

#include "core/analysis/shapes/shapes.h"
#include "core/model/model.h"
#include "core/model/progress.h"

namespace netloupe {

/// A second name and type for a node, as its layer gives it.
struct SearchAlias {
    Place place;
    std::string name;
    std::string type;
    /// Empty unless it was asked for.
    std::string precision;
};

struct SearchHit : Place {
    /// Null unless it was found by that. It lives as long as the index.
    const SearchAlias* alias = nullptr;
};

/// Finds nodes and values in all graphs of a model. Any thread may use it.
class SearchIndex {
public:
    enum Field : std::uint8_t { Name, Type, Dtype, Shape, Attributes, Scope, GraphName, Precision, FieldCount };

    explicit SearchIndex(const Model& model, const Shapes& shapes = *Shapes::none(),
                         std::vector<SearchAlias> aliases = {}, const Progress& progress = {});

    /// All words of the query must match, without regard to ASCII case. A word can be "@12", or name its field, as in
    /// "type:conv"; quotes keep spaces in it. After "-" or "!", it must not match. Exact names come first, then
    /// aliases, nodes and values. Throws Error for a regular expression that is not valid.
    std::vector<SearchHit> find(std::string_view query, bool asRegularExpressions = false) const;

private:
    /// One field of all entries as lines of one text, which is far quicker to scan than each by itself.
    struct Column {
        std::string text;
        std::vector<std::size_t> starts;

        void add(std::string_view line);
        std::string_view line(std::size_t entry) const;
        /// `next(from)` gives the position of the next match.
        template <class Next>
        void mark(std::vector<bool>& matches, Next next) const;
    };

    void add(const Place& place, const std::array<std::string, FieldCount>& fields);
    std::vector<bool> matchesOf(std::string_view word, bool asRegularExpression) const;
    /// Only what has the word's field can fail to match it.
    std::vector<bool> missesOf(std::string_view word, bool asRegularExpression) const;

    /// They are the first entries.
    std::vector<SearchAlias> aliases_;
    std::vector<Place> places_;
    std::array<Column, FieldCount> columns_;
};

}  // namespace netloupe
