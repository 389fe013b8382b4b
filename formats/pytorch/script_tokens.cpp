#include "formats/pytorch/script_tokens.h"

#include <algorithm>
#include <charconv>

#include "core/model/errors.h"

namespace netloupe::pytorch {
namespace {

std::string unescaped(std::string_view quoted) {
    std::string text;
    for (std::size_t at = 0; at < quoted.size(); ++at) {
        if (quoted[at] != '\\' || at + 1 == quoted.size()) {
            text += quoted[at];
            continue;
        }
        constexpr std::string_view letters = "abfnrtv";
        constexpr std::string_view meanings = "\a\b\f\n\r\t\v";
        const std::string_view digits = quoted.substr(++at, 3);
        unsigned octal = 0;
        if (const char* end = std::from_chars(digits.begin(), digits.end(), octal, 8).ptr; end != digits.begin()) {
            text += static_cast<char>(octal);
            at += end - digits.begin() - 1;
        } else {
            const std::size_t letter = letters.find(quoted[at]);
            text += letter != std::string_view::npos ? meanings[letter] : quoted[at];
        }
    }
    return text;
}

bool isWordCharacter(char character) {
    const auto byte = static_cast<unsigned char>(character);
    return byte >= 0x80 || character == '_' || (byte >= '0' && byte <= '9') ||
           ((byte | 0x20U) >= 'a' && (byte | 0x20U) <= 'z');
}

ScriptToken takeToken(std::string_view& rest) {
    const char first = rest[0];
    std::size_t size = 1;
    ScriptToken token;
    if (first == '"' || first == '\'') {
        while (size < rest.size() && rest[size] != first) {
            size += rest[size] == '\\' ? 2 : 1;
        }
        if (size >= rest.size()) {
            throw Error("a string has no end");
        }
        token = {ScriptToken::Text, unescaped(rest.substr(1, size++ - 1))};
    } else if (isWordCharacter(first)) {
        const bool isNumber = first >= '0' && first <= '9';
        const auto continuesNumber = [&] {
            return rest[size] == '.' || (rest[size - 1] == 'e' && (rest[size] == '-' || rest[size] == '+'));
        };
        while (size < rest.size() && (isWordCharacter(rest[size]) || (isNumber && continuesNumber()))) {
            ++size;
        }
        token = {isNumber ? ScriptToken::Number : ScriptToken::Name, std::string(rest.substr(0, size))};
    } else {
        size = rest.starts_with("->") ? 2 : 1;
        token.text = rest.substr(0, size);
    }
    rest.remove_prefix(size);
    return token;
}

}  // namespace

std::vector<ScriptLine> scriptLinesOf(std::string_view code) {
    std::vector<ScriptLine> lines;
    ScriptLine line;
    std::int64_t openBrackets = 0;
    const auto endLine = [&] {
        if (!line.tokens.empty()) {
            lines.push_back(std::move(line));
        }
        line = {};
    };
    while (!code.empty()) {
        const char next = code[0];
        if (next == '#') {
            code.remove_prefix(std::min(code.find('\n'), code.size()));
        } else if (next == ' ' || next == '\n' || next == '\r' || next == '\t') {
            line.indent += line.tokens.empty() ? 1 : 0;
            if (next == '\n' && openBrackets <= 0) {
                endLine();
            }
            code.remove_prefix(1);
        } else {
            openBrackets += next == '(' || next == '[' || next == '{' ? 1 : 0;
            openBrackets -= next == ')' || next == ']' || next == '}' ? 1 : 0;
            line.tokens.push_back(takeToken(code));
        }
    }
    endLine();
    return lines;
}

}  // namespace netloupe::pytorch
