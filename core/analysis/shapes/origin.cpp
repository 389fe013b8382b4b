#include "core/analysis/shapes/origin.h"

#include <algorithm>
#include <cctype>

#include "core/text/plain_text.h"

namespace netloupe::shapes {
namespace {

std::int64_t parseInteger(std::string_view text) {
    const std::optional<std::int64_t> number = parseNumber<std::int64_t>(text);
    if (!number) {
        throw RuleError("expected a number in place of", text);
    }
    return *number;
}

std::string_view parseName(std::string_view text) {
    const auto isAllowed = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '.';
    };
    if (text.empty() || !std::ranges::all_of(text, isAllowed)) {
        throw RuleError("expected a name in place of", text);
    }
    return text;
}

/// What lies between the brackets of "[2]" or "[1:-1]".
void parseSlice(std::string_view text, Origin& origin) {
    const std::size_t colon = text.find(':');
    origin.isOneItem = colon == std::string_view::npos;
    if (origin.isOneItem || colon > 0) {
        origin.first = parseInteger(text.substr(0, colon));
    }
    if (!origin.isOneItem && colon + 1 < text.size()) {
        origin.end = parseInteger(text.substr(colon + 1));
    }
}

/// What follows the closing parenthesis.
void parseSuffix(std::string_view text, Origin& origin) {
    const bool isList = origin.kind == Origin::Attribute || origin.kind == Origin::Argument ||
                        origin.kind == Origin::ElementsOf || origin.kind == Origin::ShapeOf;
    if (isList && text.starts_with('[') && text.ends_with(']')) {
        parseSlice(text.substr(1, text.size() - 2), origin);
    } else if (origin.kind == Origin::Attribute && (text.starts_with("==") || text.starts_with("!="))) {
        origin.kind = text.starts_with("==") ? Origin::AttributeIs : Origin::AttributeIsNot;
        origin.word = parseName(text.substr(2));
    } else if (!text.empty()) {
        throw RuleError("unexpected", text);
    }
}

Origin parseSource(std::string_view source, std::string_view operand) {
    constexpr std::pair<std::string_view, Origin::Kind> ofInputs[] = {
        {"input", Origin::Input},      {"elements_of", Origin::ElementsOf},  {"shape_of", Origin::ShapeOf},
        {"dtype_of", Origin::DtypeOf}, {"sum_dtype_of", Origin::SumDtypeOf}, {"real_dtype_of", Origin::RealDtypeOf}};
    if (source == "attribute") {
        return {.kind = Origin::Attribute, .attribute = parseName(operand)};
    }
    if (source == "argument") {
        return {.kind = Origin::Argument, .attribute = parseName(operand), .port = operand};
    }
    if (source == "graph") {
        return {.kind = Origin::Graph, .number = parseInteger(operand)};
    }
    for (const auto& [name, kind] : ofInputs) {
        if (name == source && std::isalpha(static_cast<unsigned char>(operand.empty() ? ' ' : operand[0])) != 0) {
            return {.kind = kind, .port = parseName(operand)};
        }
        if (name == source) {
            const std::int64_t position = parseInteger(operand);
            if (position < 0) {
                throw RuleError("there is no input", operand);
            }
            return {.kind = kind, .number = position};
        }
    }
    throw RuleError("unknown source", source);
}

Origin parseLiteral(std::string_view text) {
    if (text == "unknown") {
        return {.kind = Origin::Unknown};
    }
    if (constexpr std::string_view count = "inputs=="; text.starts_with(count)) {
        return {.kind = Origin::InputCountIs, .number = parseInteger(text.substr(count.size()))};
    }
    if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"')) {
        return {.kind = Origin::Word, .word = parseName(text.substr(1, text.size() - 2))};
    }
    return {.kind = Origin::Number, .number = parseInteger(text)};
}

/// "attribute(a,b)" is short for "attribute(a),attribute(b)".
void appendTerm(std::string_view text, Origins& origins) {
    const std::size_t open = text.find('(');
    if (open == std::string_view::npos) {
        origins.push_back(parseLiteral(text));
        return;
    }
    const std::size_t close = text.find(')', open);
    if (close == std::string_view::npos || close == open + 1) {
        throw RuleError("expected SOURCE(OPERAND) in place of", text);
    }
    for (const std::string_view operand : split(text.substr(open + 1, close - open - 1), ',')) {
        origins.push_back(parseSource(text.substr(0, open), operand));
        parseSuffix(text.substr(close + 1), origins.back());
    }
}

}  // namespace

Origins parseOrigins(std::string_view text) {
    Origins origins;
    if (text == "empty") {
        return origins;
    }
    std::size_t start = 0;
    bool isInParentheses = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '(' || text[at] == ')') {
            isInParentheses = text[at] == '(';
        } else if (text[at] == ',' && !isInParentheses) {
            appendTerm(text.substr(start, at - start), origins);
            start = at + 1;
        }
    }
    appendTerm(text.substr(start), origins);
    return origins;
}

}  // namespace netloupe::shapes
