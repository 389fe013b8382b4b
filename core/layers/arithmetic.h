#pragma once

#include <span>

#include "core/model/operator_kind.h"

namespace netloupe::layers {

/// 1 or 2 for the elementwise kinds that need no parameter and that patterns are made of; else 0.
int arityOf(OperatorKind kind);

/// A kind of arity 1 ignores `right`.
double applyArithmetic(OperatorKind kind, double left, double right = 0);
/// The same for each pair, into `left`.
void applyArithmetic(OperatorKind kind, std::span<double> left, std::span<const double> right);

}  // namespace netloupe::layers
