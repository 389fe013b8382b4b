#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>

#include "core/text/plain_text.h"
#include "core/text/size_expression.h"

namespace netloupe {

namespace {

constexpr std::size_t longestExpression = 16'384;
constexpr int deepestExpression = 64;
/// A chain such as a/b/c nests without brackets, so this also bounds every walk over the result.
constexpr int mostOperands = 512;

struct NoExpression {};

class ExpressionParser {
public:
    explicit ExpressionParser(std::string_view text) : rest_(text) {}

    SizeExpression whole() {
        SizeExpression result = sum();
        expect(rest_.find_first_not_of(' ') == std::string_view::npos);
        return result;
    }

private:
    using enum SizeExpression::Kind;

    static void expect(bool holds) {
        if (!holds) {
            throw NoExpression();
        }
    }

    static SizeExpression integer(std::int64_t number) { return {.kind = Number, .number = number}; }

    static SizeExpression combined(SizeExpression::Kind kind, SizeExpression left, SizeExpression right) {
        SizeExpression result{.kind = kind};
        result.operands.push_back(std::move(left));
        result.operands.push_back(std::move(right));
        return result;
    }

    static SizeExpression negated(SizeExpression operand) {
        return operand.kind == Number ? integer(-operand.number) : combined(Product, integer(-1), std::move(operand));
    }

    static SizeExpression rounded(SizeExpression::Kind kind, SizeExpression operand) {
        SizeExpression result{.kind = kind};
        result.operands.push_back(std::move(operand));
        return result;
    }

    void skipSpaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size())); }

    bool take(std::string_view token) {
        skipSpaces();
        const bool isNext = rest_.starts_with(token);
        rest_.remove_prefix(isNext ? token.size() : 0);
        return isNext;
    }

    /// A name or a number.
    std::string_view takeWord() {
        skipSpaces();
        const auto isInWord = [](unsigned char letter) {
            return std::isalnum(letter) != 0 || letter == '_' || letter == '.';
        };
        const std::string_view word(rest_.begin(), std::ranges::find_if_not(rest_, isInWord));
        rest_.remove_prefix(word.size());
        expect(!word.empty());
        return word;
    }

    SizeExpression sum() {
        SizeExpression result = product();
        while (true) {
            if (take("+")) {
                result = combined(Sum, std::move(result), product());
            } else if (take("-")) {
                result = combined(Sum, std::move(result), negated(product()));
            } else {
                return result;
            }
        }
    }

    std::optional<SizeExpression::Kind> takeProductSign() {
        for (const auto& [sign, kind] :
             {std::pair("*", Product), {"//", FloorQuotient}, {"/", Quotient}, {"%", Remainder}}) {
            if (take(sign)) {
                return kind;
            }
        }
        return std::nullopt;
    }

    SizeExpression product() {
        SizeExpression result = factor();
        while (const std::optional<SizeExpression::Kind> kind = takeProductSign()) {
            result = combined(*kind, std::move(result), factor());
        }
        return result;
    }

    SizeExpression factor() {
        expect(++depth_ <= deepestExpression && ++operands_ <= mostOperands);
        SizeExpression result = take("-") ? negated(factor()) : atom();
        if (take("**")) {
            result = combined(Power, std::move(result), factor());
        }
        --depth_;
        return result;
    }

    SizeExpression atom() {
        if (take("(")) {
            SizeExpression inner = sum();
            expect(take(")"));
            return inner;
        }
        const std::string_view word = takeWord();
        if (std::isdigit(static_cast<unsigned char>(word[0])) != 0) {
            return numberSpelled(word);
        }
        return take("(") ? call(lowerCase(word)) : SizeExpression{.kind = Name, .name = std::string(word)};
    }

    /// A product with a fraction such as 0.7 depends on rounding, so only small binary fractions are read.
    static SizeExpression numberSpelled(std::string_view word) {
        if (const std::optional<std::int64_t> whole = parseNumber<std::int64_t>(word)) {
            return integer(*whole);
        }
        const double real = parseNumber<double>(word).value_or(NAN);
        std::int64_t denominator = 1;
        const auto numerator = [&] { return real * static_cast<double>(denominator); };
        while (numerator() != std::floor(numerator())) {
            denominator *= 2;
            expect(denominator <= 1024);
        }
        expect(real < 1e9);
        SizeExpression above = integer(static_cast<std::int64_t>(numerator()));
        return denominator == 1 ? above : combined(Quotient, std::move(above), integer(denominator));
    }

    /// What follows "Symbol(" or "Float(": a quoted word, and keywords that tell nothing of its value.
    SizeExpression quoted(bool isName) {
        expect(take("'"));
        SizeExpression inner = isName ? SizeExpression{.kind = Name, .name = std::string(takeWord())} : factor();
        expect(take("'"));
        while (take(",")) {
            takeWord();
            expect(take("="));
            takeWord();
        }
        expect(take(")"));
        return inner;
    }

    /// Exporters differ in the case of these names.
    SizeExpression call(const std::string& function) {
        static const std::map<std::string_view, SizeExpression::Kind> ofOne{
            {"floor", Floor},       {"floortoint", Floor}, {"ceil", Ceiling},          {"ceiling", Ceiling},
            {"ceiltoint", Ceiling}, {"trunc", Truncation}, {"trunctoint", Truncation}, {"trunctofloat", Truncation}};
        static const std::map<std::string_view, SizeExpression::Kind> ofSeveral{{"add", Sum},
                                                                                {"mul", Product},
                                                                                {"rational", Quotient},
                                                                                {"inttruediv", Quotient},
                                                                                {"floattruediv", Quotient},
                                                                                {"floordiv", FloorQuotient},
                                                                                {"cleandiv", FloorQuotient},
                                                                                {"mod", Remainder},
                                                                                {"pythonmod", Remainder},
                                                                                {"pow", Power},
                                                                                {"powbynatural", Power},
                                                                                {"min", Least},
                                                                                {"max", Greatest}};
        if (function == "symbol" || function == "float") {
            return quoted(function == "symbol");
        }
        SizeExpression result = sum();
        if (const auto found = ofSeveral.find(function); found != ofSeveral.end()) {
            while (take(",")) {
                result = combined(found->second, std::move(result), sum());
            }
        } else if (ofOne.contains(function)) {
            result = rounded(ofOne.at(function), std::move(result));
        } else {
            expect(function == "integer" || function == "tofloat" || function == "identity");
        }
        expect(take(")"));
        return result;
    }

    std::string_view rest_;
    int depth_ = 0;
    int operands_ = 0;
};

}  // namespace

std::optional<SizeExpression> SizeExpression::parse(std::string_view text) {
    if (text.size() > longestExpression) {
        return std::nullopt;
    }
    try {
        return ExpressionParser(text).whole();
    } catch (const NoExpression&) {
        return std::nullopt;
    }
}

}  // namespace netloupe
