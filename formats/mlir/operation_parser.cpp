#include "formats/mlir/operation_parser.h"

#include <fmt/format.h>

#include "core/model/limits.h"
#include "core/text/plain_text.h"
#include "formats/mlir/tokens.h"

namespace netloupe::mlir {

Region OperationParser::file() {
    readResources();
    Region top;
    while (!text_.atEnd()) {
        if (text_.isAt("{-#")) {
            takeBracketed(text_);
        } else if (text_.isAt("#") || text_.isAt("!")) {
            readAlias();
        } else {
            top.operations.push_back(operation());
            visible_.insert(top.operations.back().results.begin(), top.operations.back().results.end());
        }
    }
    return top;
}

/// They come last, but operations refer to them.
void OperationParser::readResources() {
    const std::string_view all = definitions_.text;
    const bool hasAny =
        all.substr(all.size() - std::min<std::size_t>(all.size(), 4096)).find("#-}") != std::string_view::npos;
    const std::size_t start = hasAny ? all.find("{-#") : std::string_view::npos;
    if (start == std::string_view::npos) {
        return;
    }
    for (TextCursor text(all.substr(start), "//"); !text.atEnd();) {
        const std::string_view name = text.isAt("\"") ? text.takeQuoted() : text.takeWord(nameSigns);
        if (name.empty()) {
            text.take(1);
        } else if (text.takeIf(":") && text.isAt("\"")) {
            definitions_.resources[name] = text.takeQuoted();
        }
    }
}

void OperationParser::readAlias() {
    const std::string_view name = text_.takeWord("#!.$");
    text_.expect("=");
    const std::size_t start = text_.position();
    if (text_.isAt("loc(")) {
        const std::string_view location = takeLocation(text_);
        definitions_.aliases[name] = location.starts_with('#') ? "" : location;
        return;
    }
    attributes_.value();
    definitions_.aliases[name] = text_.since(start);
}

void OperationParser::readResults(Operation& operation) {
    constexpr std::size_t mostResults = 100'000;
    if (!text_.isAt("%")) {
        return;
    }
    do {
        const std::string name(takeSignedName(text_));
        const std::size_t count = text_.takeIf(":") ? parseNumber<std::size_t>(text_.takeWord()).value_or(0) : 1;
        if (count == 0 || count > mostResults) {
            text_.fail("a number of results");
        }
        checkValueCount(operationCount_ += count / 2);
        for (std::size_t index = 0; index < count; ++index) {
            operation.results.push_back(index == 0 ? name : fmt::format("{}#{}", name, index));
        }
    } while (text_.takeIf(","));
    text_.expect("=");
}

Operation OperationParser::operation() {
    progress_.throwIfCancelled();
    checkValueCount(++operationCount_);
    Operation operation;
    readResults(operation);
    const bool isGeneric = text_.isAt("\"");
    operation.name = isGeneric ? text_.takeQuoted() : text_.takeWord(nameSigns);
    if (operation.name.empty()) {
        text_.fail("an operation");
    }
    // Within a function, its own dialect goes without saying.
    if (operation.name == "return" || operation.name == "call") {
        operation.name = operation.name == "call" ? "func.call" : "func.return";
    }
    if (isGeneric) {
        readGenericForm(operation);
    } else {
        readCustomForm(operation);
    }
    operation.location = takeLocation(text_);
    return operation;
}

void OperationParser::readGenericForm(Operation& operation) {
    text_.expect("(");
    for (; !text_.takeIf(")"); text_.takeIf(",")) {
        if (!text_.isAt("%")) {
            text_.fail("an operand");
        }
        operation.operands.push_back({takeSignedName(text_)});
    }
    if (text_.isAt("[")) {
        operation.attributes.push_back({"successors", attributes_.value()});
    }
    if (text_.takeIf("<")) {
        attributes_.addDictionary(operation.attributes);
        text_.expect(">");
    }
    if (text_.takeIf("(")) {
        for (; !text_.takeIf(")"); text_.takeIf(",")) {
            operation.regions.push_back(region({}, {}));
        }
    }
    if (text_.isAt("{")) {
        attributes_.addDictionary(operation.attributes);
    }
    text_.expect(":");
    takeTypes(text_);
    if (text_.takeIf("->")) {
        operation.resultTypes = takeTypes(text_);
    }
}

Argument OperationParser::argument(std::string_view name) {
    Argument argument{name};
    if (text_.takeIf(":")) {
        argument.type = takeType(text_);
    }
    if (text_.isAt("{")) {
        takeBracketed(text_);
    }
    argument.location = takeLocation(text_);
    return argument;
}

void OperationParser::readBlockHeading(Region& region) {
    takeSignedName(text_);
    if (text_.takeIf("(")) {
        for (; !text_.takeIf(")"); text_.takeIf(",")) {
            if (!text_.isAt("%")) {
                text_.fail("an argument");
            }
            region.arguments.push_back(argument(takeSignedName(text_)));
            visible_.emplace(region.arguments.back().name);
        }
    }
    text_.expect(":");
}

Region OperationParser::region(std::string_view label, std::vector<Argument> arguments) {
    const TextCursor::Nesting nesting(text_);
    text_.expect("{");
    Region region{label, text_.isAt("^") ? std::vector<Argument>() : std::move(arguments)};
    checkValueCount(operationCount_ += 1 + region.arguments.size() / 2);
    for (const Argument& argument : region.arguments) {
        visible_.emplace(argument.name);
    }
    while (!text_.takeIf("}")) {
        if (text_.isAt("^")) {
            readBlockHeading(region);
        } else {
            region.operations.push_back(operation());
            visible_.insert(region.operations.back().results.begin(), region.operations.back().results.end());
        }
    }
    for (const Argument& argument : region.arguments) {
        visible_.erase(visible_.find(std::string(argument.name)));
    }
    for (const Operation& operation : region.operations) {
        for (const std::string& result : operation.results) {
            visible_.erase(visible_.find(result));
        }
    }
    return region;
}

}  // namespace netloupe::mlir
