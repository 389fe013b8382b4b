#include "formats/mlir/attribute_parser.h"

#include "core/model/errors.h"
#include "core/tensor/elements.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/mlir/dense_data.h"
#include "formats/mlir/tokens.h"
#include "formats/mlir/types.h"

namespace netloupe::mlir {
namespace {

constexpr std::size_t longestAttributeText = 4096;

AttributeValue textValue(std::string_view text) {
    return {shortened(text, longestAttributeText)};
}

}  // namespace

AttributeValue withoutSmallTensor(const AttributeValue& value) {
    constexpr std::uint64_t mostItems = 16;
    const Tensor* tensor = value.as<TensorPtr>() != nullptr ? value.as<TensorPtr>()->get() : nullptr;
    if (tensor == nullptr || tensor->state != DataState::Present || tensor->elementCount() > mostItems ||
        kindOf(tensor->dtype.element) != ElementKind::Signed) {
        return value;
    }
    std::vector<std::int64_t> items;
    try {
        for (const Scalar& item : leadingScalars(*tensor, mostItems)) {
            items.push_back(std::get<std::int64_t>(item));
        }
    } catch (const Error&) {
        return value;
    }
    return {std::move(items)};
}

AttributeValue AttributeParser::value(bool takesType) {
    const TextCursor::Nesting nesting(text_);
    const char next = text_.next();
    lastType_ = {};
    if (text_.takeIf("[")) {
        return list("]");
    }
    if (next == '{') {
        Attributes entries;
        addDictionary(entries);
        return {std::move(entries)};
    }
    if (next == '"') {
        const std::string text = unquoted(text_.takeQuoted());
        if (takesType && text_.takeIf(":")) {
            takeType(text_);
        }
        return text.size() > longestAttributeText ? AttributeValue{OpaqueBytes(ByteRange::holding(text))}
                                                  : AttributeValue{text};
    }
    if (next == '@') {
        const std::size_t start = text_.position();
        do {
            takeSignedName(text_);
        } while (text_.takeIf("::"));
        return textValue(text_.since(start));
    }
    if (next == '%' || next == '^') {
        return textValue(takeSignedName(text_));
    }
    if (next == '<') {
        return textValue(takeBracketed(text_));
    }
    if (text_.takeIf("?")) {
        return textValue("?");
    }
    return next == '-' || (next >= '0' && next <= '9') ? number(takesType) : named();
}

AttributeValue AttributeParser::list(std::string_view close) {
    AttributeList items;
    std::vector<std::int64_t> integers;
    for (; !text_.takeIf(close); text_.takeIf(",")) {
        items.push_back(value());
        if (const auto* integer = items.back().as<std::int64_t>()) {
            integers.push_back(*integer);
        }
    }
    return integers.size() == items.size() ? AttributeValue{std::move(integers)} : AttributeValue{std::move(items)};
}

AttributeValue AttributeParser::number(bool takesType) {
    const std::string_view literal = text_.takeNumber();
    lastType_ = takesType && text_.takeIf(":") ? takeType(text_) : "";
    // An infinity or a NaN is printed as its bits.
    if (literal.starts_with("0x") && (lastType_ == "f32" || lastType_ == "f64")) {
        const TensorPtr bits = denseTensor(literal, typeSpelled(lastType_, definitions_), definitions_);
        return bits->state == DataState::Present ? AttributeValue{allNumbers(*bits).at(0)} : textValue(literal);
    }
    if (const std::optional<std::int64_t> whole = parseNumber<std::int64_t>(literal)) {
        return {*whole};
    }
    const std::optional<double> real = parseNumber<double>(literal);
    return real ? AttributeValue{*real} : textValue(literal);
}

AttributeValue AttributeParser::elements() {
    const std::string_view kind = text_.takeWord();
    std::string_view content = takeBracketed(text_);
    content = content.substr(1, content.size() - 2);
    if (!text_.takeIf(":")) {
        return textValue(content);
    }
    lastType_ = takeType(text_);
    const ValueType type = typeSpelled(lastType_, definitions_);
    if (kind == "dense") {
        return {denseTensor(content, type, definitions_)};
    }
    if (kind == "dense_resource") {
        return {resourceTensor(content.starts_with('"') ? content.substr(1, content.size() - 2) : content, type,
                               definitions_)};
    }
    Tensor undecoded = *resourceTensor({}, type, definitions_);
    undecoded.setProblem(DataState::Unsupported,
                         "elements that are printed as " + std::string(kind) + " are not decoded");
    return {std::make_shared<const Tensor>(std::move(undecoded))};
}

AttributeValue AttributeParser::named() {
    if (text_.isAt("dense<") || text_.isAt("dense_resource<") || text_.isAt("sparse<") || text_.isAt("opaque<")) {
        return elements();
    }
    if (text_.takeIf("array<")) {
        takeType(text_);
        text_.takeIf(":");
        return list(">");
    }
    const std::size_t start = text_.position();
    const std::string_view spelled = takeType(text_);
    if (text_.isAt("(") && !text_.followsSpace()) {
        takeBracketed(text_);
    }
    if (spelled == "true" || spelled == "false") {
        return {spelled == "true"};
    }
    if (spelled.starts_with('#') && text_.isAt(":") && spelled.ends_with('>') && !text_.rest().starts_with(": (")) {
        text_.take(1);
        lastType_ = takeType(text_);
    }
    return textValue(definitions_.resolved(spelled.starts_with('#') ? spelled : text_.since(start)));
}

void AttributeParser::addDictionary(Attributes& attributes) {
    text_.expect("{");
    for (; !text_.takeIf("}"); text_.takeIf(",")) {
        const std::string name =
            text_.isAt("\"") ? unquoted(text_.takeQuoted()) : std::string(text_.takeWord(nameSigns));
        if (name.empty()) {
            text_.fail("the name of an attribute");
        }
        attributes.push_back({name, text_.takeIf("=") ? value() : AttributeValue{true}});
    }
}

}  // namespace netloupe::mlir
