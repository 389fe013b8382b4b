#pragma once

#include "core/analysis/shapes/fact.h"
#include "core/model/operator_kind.h"

namespace netloupe::shapes {

/// Rounds, or forgets, what the type cannot hold.
Element castTo(ElementType type, const Element& element);

bool isComparison(OperatorKind operation);

/// Both give an unknown element for an operation that shape arithmetic has no use for.
Element transformed(OperatorKind operation, const Element& element);
Element combined(OperatorKind operation, const Element& one, const Element& other, bool isWhole);

}  // namespace netloupe::shapes
