#include "formats/mlir/tokens.h"

#include <charconv>

namespace netloupe::mlir {

std::string_view takeBracketed(TextCursor& text) {
    const std::size_t start = text.position();
    // Within other brackets, an angle may be a comparison.
    std::size_t brackets = 0;
    std::size_t angles = 0;
    do {
        const char next = text.next();
        if (text.atEnd()) {
            text.fail("a closing bracket");
        }
        if (next == '"') {
            text.takeQuoted();
        } else if (!text.takeIf("->")) {
            angles += brackets == 0 && next == '<' ? 1 : 0;
            angles -= brackets == 0 && angles > 0 && next == '>' ? 1 : 0;
            brackets += next == '(' || next == '[' || next == '{' ? 1 : 0;
            brackets -= brackets > 0 && (next == ')' || next == ']' || next == '}') ? 1 : 0;
            text.take(std::max<std::size_t>(text.peekWord(".,+ ").size(), 1));
        }
    } while (brackets > 0 || angles > 0);
    return text.since(start);
}

std::string_view takeType(TextCursor& text) {
    const std::size_t start = text.position();
    if (text.isAt("(")) {
        takeBracketed(text);
        if (text.takeIf("->")) {
            takeTypes(text);
        }
        return text.since(start);
    }
    if (text.takeWord("!#.$").empty()) {
        text.fail("a type");
    }
    if (text.isAt("<") && !text.startsLine()) {
        takeBracketed(text);
    }
    return text.since(start);
}

std::vector<std::string_view> takeTypes(TextCursor& text) {
    const TextCursor::Nesting nesting(text);
    if (!text.takeIf("(")) {
        return {takeType(text)};
    }
    std::vector<std::string_view> types;
    for (; !text.takeIf(")"); text.takeIf(",")) {
        types.push_back(takeType(text));
        if (text.isAt("{")) {
            takeBracketed(text);
        }
    }
    return types;
}

std::string_view takeSignedName(TextCursor& text) {
    const std::size_t start = text.position();
    text.take(1);
    if (text.isAt("\"")) {
        text.takeQuoted();
    } else {
        text.takeWord(".$#-");
    }
    return text.since(start);
}

std::string_view takeLocation(TextCursor& text) {
    if (!text.isAt("loc(")) {
        return {};
    }
    text.takeWord();
    TextCursor inner(takeBracketed(text).substr(1), "//");
    if (inner.isAt("#")) {
        return inner.takeWord("#");
    }
    const std::string_view name = inner.isAt("\"") ? inner.takeQuoted() : "";
    return inner.isAt(":") ? "" : name;
}

std::string unquoted(std::string_view escaped) {
    std::string text;
    for (std::size_t at = 0; at < escaped.size(); ++at) {
        const std::string_view after = escaped.substr(at + 1, 2);
        unsigned char byte = 0;
        if (escaped[at] != '\\' || after.empty()) {
            text += escaped[at];
        } else if (after.size() == 2 && std::from_chars(after.begin(), after.end(), byte, 16).ptr == after.end()) {
            text += static_cast<char>(byte);
            at += 2;
        } else {
            const char control = after[0] == 'n' ? '\n' : '\t';
            text += after[0] == 'n' || after[0] == 't' ? control : after[0];
            ++at;
        }
    }
    return text;
}

}  // namespace netloupe::mlir
