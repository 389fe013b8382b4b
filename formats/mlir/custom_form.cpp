#include <re2/re2.h>

#include "core/text/display_text.h"
#include "formats/mlir/operation_parser.h"
#include "formats/mlir/tokens.h"

namespace netloupe::mlir {
namespace {

constexpr std::size_t longestLookAhead = 1U << 16U;

/// Whether the types after the colon end with those of the results. Elsewhere they may be those of the operands.
bool printsResultTypes(std::string_view name) {
    static const RE2 names(
        R"((stablehlo|mhlo|chlo|tosa|tfl|tf|math|onnx)\..*|arith\.([^c].*|c[^m].*)|tensor\.(empty|splat|from_elements|generate)|memref\.(alloca?|get_global)|(ml_program|util)\.global.load.*|flow\.tensor\.constant|torch\.\w+\.literal)");
    return RE2::FullMatch(std::string(name), names);
}

bool isTerminatorName(std::string_view word) {
    return word == "return" || word.ends_with(".return") || word.ends_with("yield") || word.ends_with(".terminator") ||
           word.ends_with(".fetch");
}

}  // namespace

class OperationParser::CustomForm {
public:
    CustomForm(OperationParser& parser, Operation& operation)
        : parser_(parser), text_(parser.text_), attributes_(parser.attributes_), operation_(operation) {}

    void read() && {
        while (!isAtEnd()) {
            readPart();
        }
        if (operation_.regions.empty()) {
            for (const Argument& unknown : arguments_) {
                operation_.operands.push_back({unknown.name});
            }
        }
        if (!words_.empty()) {
            operation_.attributes.push_back({"keywords", {std::move(words_)}});
        }
        if (operation_.resultTypes.empty() && (!destinationTypes_.empty() || printsResultTypes(operation_.name))) {
            const std::vector<std::string_view>& types = destinationTypes_.empty() ? types_ : destinationTypes_;
            operation_.resultTypes.assign(
                types.end() - static_cast<std::ptrdiff_t>(std::min(types.size(), operation_.results.size())),
                types.end());
        }
    }

private:
    /// Nothing marks the end, so it is where the next operation seems to start.
    bool isAtEnd() const {
        const char next = text_.next();
        if (text_.atEnd() || next == '}') {
            return true;
        }
        if (openGroups_ > 0 || isContinued_) {
            return false;
        }
        if (text_.isAt("loc(") || text_.isAt("{-#")) {
            return true;
        }
        if (!text_.startsLine() && !hasTypes_) {
            return false;
        }
        const std::string_view word = text_.peekWord(nameSigns);
        static const RE2 definition(R"((%[\w.$-]+(:\d+)?\s*,?\s*)+=|[#!][\w.$]+\s*=|"[^"]*"\s*\(|\^)");
        const std::string_view ahead = text_.rest().substr(0, longestLookAhead);
        const bool isName = word.find('.') != std::string_view::npos || word == "return" || word == "call" ||
                            word == "module" || word == "func";
        return isName || definition.Match({ahead.data(), ahead.size()}, 0, ahead.size(), RE2::ANCHOR_START, nullptr, 0);
    }

    void readPart() {
        const char next = text_.next();
        isContinued_ = next == ',';
        if (next == '%') {
            readValue();
        } else if (next == '{') {
            readBraces();
        } else if (next == '(' || next == ')') {
            readParenthesis();
        } else if (next == '[') {
            readIndices();
        } else if (text_.takeIf("->")) {
            operation_.resultTypes = takeTypeList();
        } else if (text_.takeIf(":")) {
            readTypes();
        } else if (next == '@') {
            add(operation_.results.empty() && !operation_.name.ends_with(".call") ? "sym_name" : "callee",
                attributes_.value());
        } else if (next == '"' || next == '-' || (next >= '0' && next <= '9') || text_.isAt("dense") ||
                   text_.isAt("sparse<")) {
            readLiteral();
        } else if (!text_.peekWord("!#").empty() || next == '<') {
            readWord();
        } else {
            text_.take(1);
        }
    }

    void add(std::string_view name, AttributeValue value) {
        operation_.attributes.push_back({std::string(name), std::move(value)});
    }

    void readLiteral() {
        add("value", attributes_.value(openGroups_ == 0 && operation_.operands.empty()));
        if (!attributes_.lastType().empty()) {
            types_ = {attributes_.lastType()};
            hasTypes_ = openGroups_ == 0;
        }
    }

    /// One that is not known yet is an argument of a region that follows.
    void readValue() {
        const std::string_view name = takeSignedName(text_);
        if (parser_.visible_.contains(std::string(name.substr(0, name.find('#'))))) {
            operation_.operands.push_back({name, openGroups_ > 0 ? group_ : ""});
            return;
        }
        arguments_.push_back(openGroups_ > 0 ? parser_.argument(name) : Argument{name});
        isContinued_ = text_.takeIf("=");
    }

    void readParenthesis() {
        if (text_.isAt(")")) {
            openGroups_ -= openGroups_ > 0 ? 1 : 0;
        } else if (openGroups_++ == 0) {
            group_ = takeLastWord();
        }
        text_.take(1);
    }

    /// A word just before a bracket names what that holds.
    std::string_view takeLastWord() {
        if (lastWordEnd_ != text_.position()) {
            return {};
        }
        words_.pop_back();
        return lastWord_;
    }

    /// They may hold operands among their numbers.
    void readIndices() {
        const std::string_view name = takeLastWord();
        const std::string_view indices = takeBracketed(text_);
        add(name.empty() ? "indices" : name, {shortened(indices, 1000)});
        for (std::size_t at = indices.find('%'); at != std::string_view::npos; at = indices.find('%', at + 1)) {
            TextCursor operand(indices.substr(at), "//");
            operation_.operands.push_back({takeSignedName(operand)});
        }
    }

    bool isAtDictionary() const {
        TextCursor ahead(text_.rest().substr(1), "//");
        const std::string_view name = ahead.isAt("\"") ? ahead.takeQuoted() : ahead.takeWord(nameSigns);
        return !name.empty() && (ahead.isAt("=") || ahead.isAt(",") || (ahead.isAt("}") && !isTerminatorName(name)));
    }

    void readBraces() {
        const std::string_view label = takeLastWord();
        if (label == "attributes" || isAtDictionary()) {
            attributes_.addDictionary(operation_.attributes);
        } else {
            operation_.regions.push_back(parser_.region(label, arguments_));
            hasTypes_ = false;
        }
    }

    std::vector<std::string_view> takeTypeList() {
        if (text_.peekWord("!(").empty()) {
            return {};
        }
        std::vector<std::string_view> types = takeTypes(text_);
        while (text_.isAt(",")) {
            TextCursor ahead(text_.rest().substr(1), "//");
            if (ahead.peekWord("!").empty()) {
                break;
            }
            text_.take(1);
            types.push_back(takeType(text_));
        }
        hasTypes_ = openGroups_ == 0;
        return types;
    }

    void readTypes() {
        std::vector<std::string_view> types = takeTypeList();
        if (openGroups_ == 0) {
            types_ = std::move(types);
        } else if (group_ == "outs") {
            destinationTypes_ = std::move(types);
        }
    }

    void readWord() {
        if (text_.isAt("loc(")) {
            takeLocation(text_);
            return;
        }
        const std::string_view word = text_.isAt("<") ? takeBracketed(text_) : takeType(text_);
        if (text_.takeIf("=")) {
            readSetting(word);
        } else if (hasTypes_ && (word == "to" || word == "into") && !text_.isAt("%")) {
            operation_.resultTypes = takeTypeList();
        } else if (word == "true" || word == "false") {
            add("value", {word == "true"});
            types_ = {"i1"};
        } else {
            words_.push_back({shortened(word, 1000)});
            lastWord_ = word;
            lastWordEnd_ = text_.position();
        }
    }

    /// Such as "dims = [1] x [0]", which is then kept as its text.
    void readSetting(std::string_view name) {
        if (text_.isAt("%")) {
            return;
        }
        const std::size_t start = text_.position();
        AttributeValue value = attributes_.value(false);
        while (text_.isAt("x[") || text_.isAt("x [") || text_.isAt("->[")) {
            text_.take(text_.rest().find('['));
            takeBracketed(text_);
            value = {shortened(text_.since(start), 1000)};
        }
        add(name, std::move(value));
    }

    OperationParser& parser_;
    TextCursor& text_;
    AttributeParser& attributes_;
    Operation& operation_;
    std::vector<Argument> arguments_;
    std::vector<std::string_view> types_;
    std::vector<std::string_view> destinationTypes_;
    AttributeList words_;
    std::string_view lastWord_;
    std::size_t lastWordEnd_ = SIZE_MAX;
    std::string_view group_;
    std::size_t openGroups_ = 0;
    bool hasTypes_ = false;
    bool isContinued_ = false;
};

void OperationParser::readCustomForm(Operation& operation) {
    CustomForm(*this, operation).read();
}

}  // namespace netloupe::mlir
