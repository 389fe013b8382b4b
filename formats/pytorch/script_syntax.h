#pragma once

#include <optional>
#include <span>

#include "formats/pytorch/script_tokens.h"

namespace netloupe::pytorch {

struct Expression {
    enum Kind : std::uint8_t {
        Name,
        Number,
        Text,
        /// Of the first part. `text` is its name.
        Member,
        /// The callee and then the arguments.
        Call,
        /// An argument that `text` names.
        Keyword,
        /// The container and then the index.
        Subscript,
        List,
        Tuple,
        /// Keys and values in turn.
        Dictionary,
    };

    Kind kind = Name;
    std::string text;
    std::vector<Expression> parts;
};

struct Statement {
    enum Kind : std::uint8_t {
        /// Without a target, only the value is worked out.
        Assign,
        Return,
        If,
        While,
        /// The value is how often, and the target the counter.
        For,
        /// Only its body matters.
        With,
    };

    Kind kind = Assign;
    std::optional<Expression> target;
    Expression value;
    std::vector<Statement> body;
    std::vector<Statement> otherwise;
};

struct ScriptFunction {
    struct Parameter {
        std::string name;
        std::optional<Expression> type;
        std::optional<Expression> fallback;
    };

    std::vector<Parameter> parameters;
    std::vector<Statement> body;
};

/// These throw Error. The first line is the "def".
ScriptFunction parseFunction(std::span<const ScriptLine> lines);
/// Nothing for a line that only declares a type.
std::optional<Statement> parseAssignment(const ScriptLine& line);

/// The first line, and those after it that are indented further.
std::span<const ScriptLine> blockAtStartOf(std::span<const ScriptLine> lines);

}  // namespace netloupe::pytorch
