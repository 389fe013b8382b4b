#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace netloupe::shapes {

/// A mistake in a file of rules. Those are part of the program and tests read them all, so no user meets one.
struct RuleError : std::logic_error {
    RuleError(std::string_view problem, std::string_view text)
        : std::logic_error(std::string(problem) + " '" + std::string(text) + '\'') {}
};

/// One source of a rule's argument. docs/operator-tables.md gives the notation.
struct Origin {
    enum Kind : std::uint8_t {
        Attribute,
        /// An attribute, or the inputs of the port of that name, or a list that mixes both.
        Argument,
        AttributeIs,
        AttributeIsNot,
        Input,
        ElementsOf,
        ShapeOf,
        DtypeOf,
        SumDtypeOf,
        RealDtypeOf,
        InputCountIs,
        Graph,
        Number,
        Word,
        Unknown
    };

    bool readsAttribute() const { return kind == Attribute || kind == AttributeIs || kind == AttributeIsNot; }
    bool readsInput() const { return kind == Input || kind == ElementsOf || kind == ShapeOf || readsDtype(); }
    bool readsDtype() const { return kind == DtypeOf || kind == SumDtypeOf || kind == RealDtypeOf; }

    Kind kind = Attribute;
    std::string_view attribute;
    /// The literal, or what the attribute is compared with.
    std::string_view word;
    /// Where it is not empty, it names the input.
    std::string_view port;
    /// The literal, the count of inputs, or the position of the input or graph.
    std::int64_t number = 0;
    /// Picks from a list as Python does.
    std::int64_t first = 0;
    std::optional<std::int64_t> end;
    bool isOneItem = false;
};

/// Their items, joined, make one value.
using Origins = std::vector<Origin>;

/// As in "shape_of(0)[:2],attribute(height,width)". Throws RuleError.
Origins parseOrigins(std::string_view text);

}  // namespace netloupe::shapes
