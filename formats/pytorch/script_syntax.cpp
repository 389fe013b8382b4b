#include "formats/pytorch/script_syntax.h"

#include <array>
#include <utility>

#include "core/model/errors.h"
#include "core/text/display_text.h"

namespace netloupe::pytorch {
namespace {

constexpr int deepestSyntax = 100;

void checkNesting(int depth) {
    if (depth > deepestSyntax) {
        throw Error("it is nested more than " + std::to_string(deepestSyntax) + " deep");
    }
}

Expression around(Expression::Kind kind, Expression inner, std::string text = {}) {
    Expression outer{kind, std::move(text)};
    outer.parts.push_back(std::move(inner));
    return outer;
}

class LineParser {
public:
    explicit LineParser(const ScriptLine& line) : rest_(line.tokens) {}

    bool isAt(std::string_view word, std::size_t ahead = 0) const {
        return ahead < rest_.size() && rest_[ahead].kind != ScriptToken::Text && rest_[ahead].text == word;
    }

    bool takeIf(std::string_view word) {
        const bool isThere = isAt(word);
        rest_ = rest_.subspan(isThere ? 1 : 0);
        return isThere;
    }

    void expect(std::string_view word) {
        if (!takeIf(word)) {
            fail();
        }
    }

    void expectEnd() const {
        if (!rest_.empty()) {
            fail();
        }
    }

    const ScriptToken& take() {
        if (rest_.empty()) {
            fail();
        }
        return std::exchange(rest_, rest_.subspan(1)).front();
    }

    Expression expression(int depth = 0) {
        Expression result = atom(depth);
        for (;; checkNesting(++depth)) {
            if (takeIf(".")) {
                result = around(Expression::Member, std::move(result), take().text);
            } else if (takeIf("(")) {
                result = around(Expression::Call, std::move(result));
                addItems(result, ")", depth);
            } else if (takeIf("[")) {
                result = around(Expression::Subscript, std::move(result));
                addItems(result, "]", depth);
            } else {
                return result;
            }
        }
    }

    /// Commas make a tuple without brackets.
    Expression expressions() {
        Expression first = expression();
        if (!isAt(",")) {
            return first;
        }
        Expression tuple = around(Expression::Tuple, std::move(first));
        while (takeIf(",") && !rest_.empty() && !isAt("=")) {
            tuple.parts.push_back(expression());
        }
        return tuple;
    }

private:
    [[noreturn]] void fail() const {
        throw Error(rest_.empty() ? "a line ends too soon"
                                  : "\"" + shortened(rest_[0].text, 40) + "\" is not understood");
    }

    /// Returns whether there was a comma.
    bool addItems(Expression& owner, std::string_view end, int depth) {
        bool hasComma = false;
        while (!takeIf(end)) {
            if (isAt("=", 1)) {
                const std::string name = take().text;
                take();
                owner.parts.push_back(around(Expression::Keyword, expression(depth + 1), name));
            } else {
                owner.parts.push_back(expression(depth + 1));
            }
            if (takeIf(",") || (owner.kind == Expression::Dictionary && takeIf(":"))) {
                hasComma = true;
            } else if (!isAt(end)) {
                fail();
            }
        }
        return hasComma;
    }

    Expression atom(int depth) {
        checkNesting(depth);
        Expression group{Expression::Tuple};
        if (takeIf("(")) {
            const bool isTuple = addItems(group, ")", depth) || group.parts.empty();
            return isTuple ? std::move(group) : std::move(group.parts[0]);
        }
        if (isAt("[") || isAt("{")) {
            group.kind = take().text == "[" ? Expression::List : Expression::Dictionary;
            addItems(group, group.kind == Expression::List ? "]" : "}", depth);
            return group;
        }
        if (takeIf("-")) {
            return {Expression::Number, '-' + take().text};
        }
        if (rest_.empty() || rest_[0].kind == ScriptToken::Sign) {
            fail();
        }
        constexpr std::array kinds{Expression::Name, Expression::Number, Expression::Text};
        const ScriptToken& token = take();
        return {kinds.at(token.kind), token.text};
    }

    std::span<const ScriptToken> rest_;
};

/// Nothing unless the line opens a block.
std::optional<Statement> parseHeading(const ScriptLine& line) {
    LineParser parser(line);
    Statement statement;
    if (parser.takeIf("for")) {
        statement = {Statement::For, parser.expression()};
        parser.expect("in");
        parser.expect("range");
    } else if (parser.takeIf("if")) {
        statement.kind = Statement::If;
    } else if (parser.takeIf("while")) {
        statement.kind = Statement::While;
    } else if (parser.takeIf("with")) {
        statement.kind = Statement::With;
    } else {
        return std::nullopt;
    }
    statement.value = parser.expression();
    if (parser.takeIf("as")) {
        statement.target = parser.expression();
    }
    parser.expect(":");
    parser.expectEnd();
    return statement;
}

std::vector<Statement> parseBlock(std::span<const ScriptLine> lines, int depth) {
    checkNesting(depth);
    std::vector<Statement> statements;
    while (!lines.empty()) {
        const std::span<const ScriptLine> block = blockAtStartOf(lines);
        lines = lines.subspan(block.size());
        if (block[0].startsWith("else") && !statements.empty()) {
            statements.back().otherwise = parseBlock(block.subspan(1), depth + 1);
        } else if (std::optional<Statement> heading = parseHeading(block[0])) {
            heading->body = parseBlock(block.subspan(1), depth + 1);
            statements.push_back(std::move(*heading));
        } else if (std::optional<Statement> plain = parseAssignment(block[0])) {
            statements.push_back(std::move(*plain));
        }
    }
    return statements;
}

}  // namespace

std::span<const ScriptLine> blockAtStartOf(std::span<const ScriptLine> lines) {
    std::size_t count = 1;
    while (count < lines.size() && lines[count].indent > lines[0].indent) {
        ++count;
    }
    return lines.first(count);
}

std::optional<Statement> parseAssignment(const ScriptLine& line) {
    LineParser parser(line);
    if (parser.takeIf("pass")) {
        return std::nullopt;
    }
    Statement statement{parser.takeIf("return") ? Statement::Return : Statement::Assign};
    statement.value = parser.expressions();
    if (parser.takeIf(":")) {
        parser.expression();
        if (!parser.isAt("=")) {
            return std::nullopt;
        }
    }
    if (parser.takeIf("=")) {
        statement.target = std::exchange(statement.value, parser.expressions());
    }
    parser.expectEnd();
    return statement;
}

ScriptFunction parseFunction(std::span<const ScriptLine> lines) {
    LineParser parser(lines[0]);
    parser.expect("def");
    parser.take();
    parser.expect("(");
    ScriptFunction function;
    for (; !parser.takeIf(")"); parser.takeIf(",")) {
        ScriptFunction::Parameter parameter{parser.take().text};
        if (parser.takeIf(":")) {
            parameter.type = parser.expression();
        }
        if (parser.takeIf("=")) {
            parameter.fallback = parser.expression();
        }
        function.parameters.push_back(std::move(parameter));
    }
    function.body = parseBlock(lines.subspan(1), 0);
    return function;
}

}  // namespace netloupe::pytorch
