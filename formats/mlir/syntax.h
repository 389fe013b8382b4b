#pragma once

#include <string_view>
#include <unordered_map>

#include "core/model/attribute.h"

namespace netloupe::mlir {

// What the text says, before it becomes graphs. Names and types are still stretches of that text.

struct Operation;

struct Argument {
    std::string_view name;
    std::string_view type;
    /// The quoted name in its location, or the alias of that.
    std::string_view location;
};

/// Its blocks follow one another.
struct Region {
    /// The word before it, such as "else".
    std::string_view label;
    std::vector<Argument> arguments;
    std::vector<Operation> operations;
};

struct Operand {
    /// As "%3" or "%3#1".
    std::string_view name;
    /// The word before its brackets, such as "ins".
    std::string_view group;
};

struct Operation {
    std::string_view name;
    std::vector<std::string> results;
    /// Empty where the printed form does not tell.
    std::vector<std::string_view> resultTypes;
    std::vector<Operand> operands;
    Attributes attributes;
    std::vector<Region> regions;
    std::string_view location;
};

/// What is defined outside of any operation.
struct Definitions {
    /// With their "#" or "!".
    std::unordered_map<std::string_view, std::string_view> aliases;
    /// Hexadecimal digits.
    std::unordered_map<std::string_view, std::string_view> resources;
    /// All of the text, and the file that it is a copy of.
    std::string_view text;
    ByteRange file;

    std::string_view resolved(std::string_view name) const {
        const auto found = aliases.find(name);
        return found != aliases.end() ? found->second : name;
    }
    ByteRange rangeOf(std::string_view part) const { return file.slice(part.data() - text.data(), part.size()); }
};

}  // namespace netloupe::mlir
