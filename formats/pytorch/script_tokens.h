#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace netloupe::pytorch {

/// A word of the part of Python that TorchScript is saved in.
struct ScriptToken {
    enum Kind : std::uint8_t { Name, Number, Text, Sign };

    Kind kind = Sign;
    /// That of a string has no quotes and no escapes.
    std::string text;
};

/// With the lines that continue it inside brackets.
struct ScriptLine {
    std::size_t indent = 0;
    std::vector<ScriptToken> tokens;

    bool startsWith(std::string_view word) const {
        return tokens[0].kind == ScriptToken::Name && tokens[0].text == word;
    }
};

/// Without those that are empty. Throws Error.
std::vector<ScriptLine> scriptLinesOf(std::string_view code);

}  // namespace netloupe::pytorch
