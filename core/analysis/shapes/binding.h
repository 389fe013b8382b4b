#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace netloupe::shapes {

/// One source of a rule's argument. docs/operator-tables.md gives the notation.
struct Origin {
    enum Kind : std::uint8_t { Attribute, InputElements, InputShape, Number, Word, Unknown };

    Kind kind = Attribute;
    std::string_view name;
    /// The literal, or the position of the input.
    std::int64_t number = 0;
    /// Picks from a list as Python does.
    std::int64_t first = 0;
    std::optional<std::int64_t> end;
    bool isOneItem = false;
};

/// The first alternative whose origins all exist gives the argument, which is their items joined.
using Alternatives = std::vector<std::vector<Origin>>;

/// An operator's line in its format's table of rules: a shared rule, and where that finds its arguments.
struct Binding {
    explicit Binding(std::string_view line);

    /// Null for an argument that is simply the attribute of its name.
    const Alternatives* find(std::string_view argument) const;

    std::string_view rule;
    std::vector<std::pair<std::string_view, Alternatives>> arguments;
};

}  // namespace netloupe::shapes
