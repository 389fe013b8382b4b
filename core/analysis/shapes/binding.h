#pragma once

#include "core/analysis/shapes/origin.h"
#include "core/analysis/shapes/rule.h"

namespace netloupe::shapes {

struct BoundArgument {
    std::string_view name;
    /// The first whose origins all exist gives the value.
    std::vector<Origins> alternatives;
    /// Otherwise the line leaves it out: a rule's own is then the attribute of its name, and one of any rule is absent.
    bool isGiven = false;
};

/// An operator's line in its format's file of rules: a shared rule, and where that finds its arguments.
class Binding {
public:
    /// The text must outlive the binding. Throws RuleError.
    explicit Binding(std::string_view text);

    const Rule& rule() const { return *rule_; }
    const std::vector<BoundArgument>& arguments() const { return arguments_; }
    /// Throws RuleError unless the rule declares the argument.
    const BoundArgument& operator[](std::string_view name) const;

    /// "shape0" to "shape9" spell out the shape of that output, and "shape_last" that of the last one.
    static bool spellsShape(std::string_view argument);

private:
    BoundArgument& give(std::string_view name);

    const Rule* rule_ = nullptr;
    std::vector<BoundArgument> arguments_;
};

}  // namespace netloupe::shapes
