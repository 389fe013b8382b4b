#include "core/layers/formula.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "core/layers/arithmetic.h"
#include "core/model/parameters.h"

namespace netloupe::layers {
namespace {

/// The longest known spelling has 14 steps. The rest is room for what else uses the value.
constexpr std::size_t mostTerms = 32;
constexpr std::size_t mostVectors = 6;

Formula::Samples uniform(double number) {
    Formula::Samples values{};
    values.fill(number);
    return values;
}

bool isUniform(const Formula::Samples& values) {
    return std::ranges::count(values, values[0]) == std::ssize(values);
}

const auto madeUpVectors = [] {
    std::array<Formula::Samples, mostVectors> vectors{};
    for (std::size_t index = 0; index < vectors.size(); ++index) {
        double angle = 0;
        std::ranges::generate(vectors[index],
                              [&] { return 1.5 + std::sin(angle += 1.3 + 0.7 * static_cast<double>(index)); });
    }
    return vectors;
}();

Formula::Samples combined(OperatorKind kind, Formula::Samples left, const Formula::Samples& right) {
    // Most steps of a normalisation work on a mean, which is one number.
    if (isUniform(left) && isUniform(right)) {
        return uniform(applyArithmetic(kind, left[0], right[0]));
    }
    applyArithmetic(kind, left, right);
    return left;
}

/// Such a bound would change larger numbers than the samples. Exporters write the largest number for "none".
bool isBeyondSamples(double bound, const Formula::Samples& values) {
    constexpr double largestHalf = 65504;
    const auto [least, greatest] = std::ranges::minmax(values);
    return (bound <= least || bound >= greatest) && std::abs(bound) < largestHalf;
}

/// A bound on a mean only stands in for the epsilon.
bool hasUntriedBound(const Formula::Samples& one, const Formula::Samples& other) {
    return isUniform(one) != isUniform(other) &&
           (isUniform(one) ? isBeyondSamples(one[0], other) : isBeyondSamples(other[0], one));
}

bool isReduction(OperatorKind kind) {
    return kind == OperatorKind::ReduceMean || kind == OperatorKind::ReduceSum || kind == OperatorKind::ReduceL2;
}

}  // namespace

/// They cover the bends of the activations and lie beyond their clipping, and their mean is far from 0.
const Formula::Samples Formula::input{-20, -7,  -4,  -3.2, -2.5, -1.7, -1,  -0.4, 0.1,
                                      0.6, 1.1, 1.5, 2.2,  2.9,  4.5,  6.5, 17,   35};

bool Formula::canEvaluate(OperatorKind kind) {
    return arityOf(kind) > 0 || kind == OperatorKind::Clip || kind == OperatorKind::HardSigmoid || isReduction(kind) ||
           kind == OperatorKind::Scale;
}

Formula::Formula(const Matcher& matcher, ValueId root) : matcher_(matcher), wiring_(matcher.wiring), root_(root) {
    constexpr std::size_t usualTerms = 8;
    terms_.reserve(usualTerms);
    std::set<std::pair<std::uint32_t, NodeId>> pending;
    const auto offerUsersOf = [&](ValueId value) {
        const std::span<const NodeId> users = wiring_.usersOf(value);
        for (const NodeId user : users.first(std::min(users.size(), 2 * mostTerms))) {
            if (matcher.drafts.isFree(user) && canEvaluate(wiring_.kindOf(user))) {
                pending.emplace(wiring_.positionOf(user), user);
            }
        }
    };
    for (offerUsersOf(root); !pending.empty() && terms_.size() < mostTerms;) {
        const NodeId node = pending.extract(pending.begin()).value().second;
        if (const std::optional<Term> term = evaluate(node)) {
            terms_.push_back(*term);
            offerUsersOf(wiring_.resultOf(node));
        }
    }
}

/// Patterns see through conversions, but a cast to whole numbers and back computes something.
bool Formula::isTruncated(ValueId value) const {
    const auto castBefore = [&](ValueId result) {
        const NodeId producer = result != wiring_.originOf(result) ? wiring_.graph()[result].producer : noNode;
        return wiring_.kindOf(producer) == OperatorKind::Cast ? wiring_.leftOf(producer) : noValue;
    };
    const ValueId between = castBefore(value);
    if (between == noValue || castBefore(between) == noValue) {
        return false;
    }
    const ElementType element = matcher_.constants.typeOf(between).dtype.element;
    return isInteger(element) || element == ElementType::Bool;
}

std::optional<Formula::Samples> Formula::operand(NodeId node, ValueId value, Term& term) {
    if (wiring_.isData(value)) {
        if (isTruncated(value)) {
            return std::nullopt;
        }
        const auto source = std::ranges::find(terms_, wiring_.sourceOf(value), &Term::node);
        if (source == terms_.end()) {
            return wiring_.originOf(value) == root_ ? std::optional(input) : std::nullopt;
        }
        if (term.mean != noNode && source->mean != noNode && axesOf(term.mean) != axesOf(source->mean)) {
            return std::nullopt;
        }
        term.terms |= source->terms;
        term.vectors |= source->vectors;
        term.mean = std::min(term.mean, source->mean);
        return source->values;
    }
    if (const std::optional<double> scalar = matcher_.constants.scalarOf(node, value)) {
        return uniform(*scalar);
    }
    const std::size_t index = std::ranges::find(vectors_, value, &Vector::value) - vectors_.begin();
    if (!wiring_.isConstant(value) || index == mostVectors) {
        return std::nullopt;
    }
    if (index == vectors_.size()) {
        vectors_.push_back({value, madeUpVectors[index]});
    }
    term.vectors |= 1U << index;
    return vectors_[index].values;
}

std::optional<Formula::Samples> Formula::clipped(NodeId node, Samples values) const {
    for (const bool isLower : {true, false}) {
        const InputRole role = isLower ? InputRole::Minimum : InputRole::Maximum;
        const auto bound = matcher_.constants.argumentOf(node, role, isLower ? "minimum" : "maximum");
        if (bound && bound->size() == 1) {
            if (hasUntriedBound(values, uniform(bound->front()))) {
                return std::nullopt;
            }
            values = combined(isLower ? OperatorKind::Maximum : OperatorKind::Minimum, values, uniform(bound->front()));
        } else if (inputWithRole(wiring_.graph()[node], role) != noValue) {
            return std::nullopt;
        }
    }
    return values;
}

std::optional<Constants::Sizes> Formula::axesOf(NodeId mean) const {
    const std::optional<Constants::Numbers> axes = matcher_.constants.argumentOf(mean, InputRole::Axes, "axes");
    return axes ? matcher_.constants.axesFromEnd(*axes, wiring_.leftOf(mean)) : std::nullopt;
}

std::optional<Formula::Samples> Formula::reduced(NodeId node, const Samples& values, Term& term) const {
    const bool dropsAxes = scalarParameterOf(wiring_.graph()[node], "keepdims").value_or(0) == 0;
    if (dropsAxes || (term.mean != noNode && axesOf(term.mean) != axesOf(node))) {
        return std::nullopt;
    }
    term.mean = std::min(term.mean, node);
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / sampleCount;
    if (wiring_.kindOf(node) == OperatorKind::ReduceMean) {
        return uniform(mean);
    }
    // The samples stand for as many elements as the model sums.
    const std::optional<Constants::Sizes> axes = axesOf(node);
    double count = axes ? 1 : NAN;
    for (const std::int64_t axis : axes.value_or(Constants::Sizes())) {
        const std::optional<std::int64_t> size = matcher_.constants.sizeOf(wiring_.leftOf(node), axis);
        count *= size ? static_cast<double>(*size) : NAN;
    }
    const double meanSquare = std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / sampleCount;
    return uniform(wiring_.kindOf(node) == OperatorKind::ReduceSum ? count * mean : std::sqrt(count * meanSquare));
}

std::optional<Formula::Samples> Formula::firstStep(NodeId node, Term& term) {
    const Node& record = wiring_.graph()[node];
    const OperatorKind kind = wiring_.kindOf(node);
    const std::optional<Samples> left = operand(node, wiring_.leftOf(node), term);
    if (!left || arityOf(kind) == 1) {
        return left ? std::optional(combined(kind, *left, {})) : std::nullopt;
    }
    switch (kind) {
        case OperatorKind::Clip: return clipped(node, *left);
        case OperatorKind::ReduceL2:
        case OperatorKind::ReduceMean:
        case OperatorKind::ReduceSum: return reduced(node, *left, term);
        case OperatorKind::HardSigmoid: {
            // One format stores 0 for an operator that has no such parameters.
            const double given = scalarParameterOf(record, "alpha").value_or(0);
            const double slope = given != 0 ? given : 1.0 / 6;
            const double offset = scalarParameterOf(record, "beta").value_or(0.5);
            Samples values = *left;
            std::ranges::for_each(values, [&](double& x) { x = std::clamp(slope * x + offset, 0.0, 1.0); });
            return values;
        }
        default: break;
    }
    const std::optional<double> parameter =
        wiring_.rightOf(node) == noValue ? scalarParameterOf(record, "operand") : std::nullopt;
    const std::optional<Samples> right = parameter ? uniform(*parameter) : operand(node, wiring_.rightOf(node), term);
    if (right && (kind == OperatorKind::Minimum || kind == OperatorKind::Maximum) && hasUntriedBound(*left, *right)) {
        return std::nullopt;
    }
    if (!right || kind != OperatorKind::Scale) {
        const bool isPlain = scalarParameterOf(record, "alpha").value_or(1) == 1;
        return right && isPlain ? std::optional(combined(kind, *left, *right)) : std::nullopt;
    }
    const ValueId bias = inputWithRole(record, InputRole::Bias);
    const std::optional<Samples> offsets = bias != noValue ? operand(node, bias, term) : uniform(0);
    return offsets
               ? std::optional(combined(OperatorKind::Add, combined(OperatorKind::Multiply, *left, *right), *offsets))
               : std::nullopt;
}

std::optional<Formula::Term> Formula::evaluate(NodeId node) {
    Term term{.node = node, .terms = 1U << terms_.size()};
    const bool isNew = std::ranges::find(terms_, node, &Term::node) == terms_.end();
    const std::optional<Samples> values =
        isNew && wiring_.resultOf(node) != noValue ? firstStep(node, term) : std::nullopt;
    if (!values) {
        return std::nullopt;
    }
    term.values = *values;
    if (wiring_.is(node, wiring_.kindOf(node))) {
        return term;
    }
    const std::vector<OperatorKind> steps = stepsOf(wiring_.graph()[node]);
    for (const OperatorKind fused : std::span(steps).subspan(1)) {
        if (arityOf(fused) != 1) {
            return std::nullopt;
        }
        term.values = combined(fused, term.values, {});
    }
    return term;
}

std::vector<Formula::Vector> Formula::vectorsOf(const Term& term) const {
    std::vector<Vector> used;
    for (std::size_t index = 0; index < vectors_.size(); ++index) {
        if ((term.vectors >> index & 1U) != 0) {
            used.push_back(vectors_[index]);
        }
    }
    return used;
}

std::vector<NodeId> Formula::nodesOf(const Term& term) const {
    std::vector<NodeId> nodes;
    for (std::size_t index = 0; index < terms_.size(); ++index) {
        if ((term.terms >> index & 1U) != 0) {
            nodes.push_back(terms_[index].node);
        }
    }
    return nodes;
}

}  // namespace netloupe::layers
