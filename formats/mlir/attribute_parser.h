#pragma once

#include "formats/mlir/syntax.h"
#include "formats/text/text_cursor.h"

namespace netloupe::mlir {

/// Reads attributes. One of a dialect's own is kept as its text. The functions throw FormatError.
class AttributeParser {
public:
    AttributeParser(TextCursor& text, const Definitions& definitions) : text_(text), definitions_(definitions) {}

    /// With `takesType`, a colon and a type after a number belong to it. They always do after a tensor's elements.
    AttributeValue value(bool takesType = true);
    /// In braces.
    void addDictionary(Attributes& attributes);
    /// That of the last number or tensor; empty if it had none.
    std::string_view lastType() const { return lastType_; }

private:
    AttributeValue list(std::string_view close);
    AttributeValue number(bool takesType);
    AttributeValue elements();
    AttributeValue named();

    TextCursor& text_;
    const Definitions& definitions_;
    std::string_view lastType_;
};

/// A short list of integers is easier to read, and to use, than a tensor. Any other value stays as it is.
AttributeValue withoutSmallTensor(const AttributeValue& value);

}  // namespace netloupe::mlir
