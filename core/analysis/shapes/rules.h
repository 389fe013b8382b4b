#pragma once

#include <map>

#include "core/analysis/shapes/call.h"

namespace netloupe::shapes {

/// Fills in the outputs, which start with the subject's dtype and no shape.
using Rule = void (*)(Call&);
using Rules = std::map<std::string_view, Rule>;

Rules elementwiseRules();
Rules creatingRules();
Rules reshapingRules();
Rules joiningRules();
Rules indexingRules();
Rules windowRules();
Rules productRules();
Rules controlRules();

/// Applies the call's rule and the arguments that any rule takes. Returns why the inputs do not fit, if they do not.
std::string applyRule(Call& call);

}  // namespace netloupe::shapes
