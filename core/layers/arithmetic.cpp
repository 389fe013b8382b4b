#include "core/layers/arithmetic.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

namespace netloupe::layers {
namespace {

std::optional<double> applyUnary(OperatorKind kind, double x) {
    using enum OperatorKind;
    switch (kind) {
        case Abs: return std::abs(x);
        case Erf: return std::erf(x);
        case Exp: return std::exp(x);
        case Gelu: return x * (1 + std::erf(x / std::numbers::sqrt2)) / 2;
        case HardSwish: return x * std::clamp(x + 3, 0.0, 6.0) / 6;
        case Log: return std::log(x);
        case Log1p: return std::log1p(x);
        case Mish: return x * std::tanh(std::log1p(std::exp(x)));
        case Negate: return -x;
        case Reciprocal: return 1 / x;
        case Relu: return std::max(x, 0.0);
        case Relu6: return std::clamp(x, 0.0, 6.0);
        case Rsqrt: return 1 / std::sqrt(x);
        case Sigmoid: return 1 / (1 + std::exp(-x));
        case Silu: return x / (1 + std::exp(-x));
        case Sin: return std::sin(x);
        case Softplus: return std::log1p(std::exp(x));
        case Sqrt: return std::sqrt(x);
        case Square: return x * x;
        case Tanh: return std::tanh(x);
        default: return std::nullopt;
    }
}

std::optional<double> applyBinary(OperatorKind kind, double left, double right) {
    using enum OperatorKind;
    switch (kind) {
        case Add: return left + right;
        case Divide: return left / right;
        case Maximum: return std::max(left, right);
        case Minimum: return std::min(left, right);
        case Multiply: return left * right;
        case Power: return std::pow(left, right);
        case SquaredDifference: return (left - right) * (left - right);
        case Subtract: return left - right;
        default: return std::nullopt;
    }
}

}  // namespace

int arityOf(OperatorKind kind) {
    if (applyBinary(kind, 1, 1)) {
        return 2;
    }
    return applyUnary(kind, 1) ? 1 : 0;
}

double applyArithmetic(OperatorKind kind, double left, double right) {
    const std::optional<double> binary = applyBinary(kind, left, right);
    return binary ? *binary : applyUnary(kind, left).value_or(std::nan(""));
}

[[gnu::flatten]] void applyArithmetic(OperatorKind kind, std::span<double> left, std::span<const double> right) {
    std::ranges::transform(left, right, left.begin(),
                           [kind](double one, double other) { return applyArithmetic(kind, one, other); });
}

}  // namespace netloupe::layers
