#pragma once

#include <unordered_set>

#include "core/model/progress.h"
#include "formats/mlir/attribute_parser.h"

namespace netloupe::mlir {

/// Reads operations in their generic form. For any other, it relies on what the printed forms of most dialects share.
/// The functions throw FormatError.
class OperationParser {
public:
    OperationParser(Definitions& definitions, const Progress& progress)
        : definitions_(definitions),
          text_(definitions.text, "//"),
          attributes_(text_, definitions),
          progress_(progress) {}

    /// The operations that no other holds. Aliases and resources go to the definitions.
    Region file();

private:
    /// One operation in a form of its dialect's own. It is in custom_form.cpp.
    class CustomForm;

    void readResources();
    void readAlias();
    void readResults(Operation& operation);
    Operation operation();
    void readGenericForm(Operation& operation);
    void readCustomForm(Operation& operation);
    /// `arguments` are those that were named before it.
    Region region(std::string_view label, std::vector<Argument> arguments);
    void readBlockHeading(Region& region);
    /// After its name.
    Argument argument(std::string_view name);

    Definitions& definitions_;
    TextCursor text_;
    AttributeParser attributes_;
    const Progress& progress_;
    /// The values that the open regions have defined, each as often as it is.
    std::unordered_multiset<std::string> visible_;
    std::size_t operationCount_ = 0;
};

}  // namespace netloupe::mlir
