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

/// Those that any rule takes, in the order in which a binding lists them.
enum class CommonArgument : std::uint8_t { Subject, Dtype, ResultLayout, Macs, MacsEach, Unless };

/// An operator's line in its format's file of rules: a shared rule, and where that finds its arguments.
class Binding {
public:
    /// The text must outlive the binding. Throws RuleError.
    explicit Binding(std::string_view text);

    const Rule& rule() const { return *rule_; }
    const std::vector<BoundArgument>& arguments() const { return arguments_; }
    /// Throws RuleError unless the rule declares the argument.
    const BoundArgument& operator[](std::string_view name) const;
    /// Every node asks for these, so they need no search.
    bool gives(CommonArgument argument) const { return arguments_[static_cast<std::size_t>(argument)].isGiven; }
    /// Those for which spellsShape holds.
    std::span<const BoundArgument> spelledShapes() const { return std::span(arguments_).subspan(declaredCount_); }

    /// "shape0" to "shape9" spell out the shape of that output, and "shape_last" that of the last one.
    static bool spellsShape(std::string_view argument);

private:
    BoundArgument& give(std::string_view name);

    const Rule* rule_ = nullptr;
    /// The common ones, the rule's own, and then the spelled shapes.
    std::vector<BoundArgument> arguments_;
    std::size_t declaredCount_ = 0;
};

}  // namespace netloupe::shapes
