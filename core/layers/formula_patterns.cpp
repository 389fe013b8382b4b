#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/layers/arithmetic.h"
#include "core/layers/formula.h"
#include "core/layers/vocabulary.h"

namespace netloupe::layers {
namespace {

using Samples = Formula::Samples;

/// `expected` gives the sample at a position. The tolerance admits constants that were rounded to 16 bits, and the
/// form of the Gaussian unit that uses a hyperbolic tangent.
template <class Expected>
bool agrees(const Samples& values, Expected expected) {
    constexpr double tolerance = 2e-3;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double wanted = expected(i);
        if (!(std::abs(values[i] - wanted) <= tolerance * std::max(1.0, std::abs(wanted)))) {
            return false;
        }
    }
    return true;
}

std::optional<OperatorKind> activationGiving(const Samples& values) {
    using enum OperatorKind;
    const Samples& x = Formula::input;
    for (const OperatorKind kind : {Gelu, Silu, HardSwish, Mish, Softplus, Relu, Relu6}) {
        // A tiny lower bound guards a logarithm or a quotient, and is no rectifier.
        const bool hasRightFloor = values[0] == 0 || (kind != Relu && kind != Relu6);
        if (hasRightFloor && agrees(values, [&](std::size_t i) { return applyArithmetic(kind, x[i]); })) {
            return kind;
        }
    }
    if (agrees(values, [&](std::size_t i) { return x[i] * applyArithmetic(Sigmoid, 1.702 * x[i]); })) {
        return QuickGelu;
    }
    const double leak = values[0] / x[0];
    if (leak > 0 && leak < 0.5 && agrees(values, [&](std::size_t i) { return std::max(x[i], leak * x[i]); })) {
        return LeakyRelu;
    }
    for (const double slope : {1.0 / 6, 0.2}) {
        if (agrees(values, [&](std::size_t i) { return std::clamp(slope * x[i] + 0.5, 0.0, 1.0); })) {
            return HardSigmoid;
        }
    }
    return std::nullopt;
}

/// Converters may have negated the slopes.
bool isParametricRectifier(const Samples& values, const std::vector<Formula::Vector>& vectors) {
    const auto holdsFor = [&](double sign) {
        return agrees(values, [&](std::size_t i) {
            return Formula::input[i] * (Formula::input[i] > 0 ? 1 : sign * vectors[0].values[i]);
        });
    };
    return vectors.size() == 1 && (holdsFor(1) || holdsFor(-1));
}

/// x + b·sin²(a·x), as in vocoders.
bool isSnake(const Samples& values, const std::vector<Formula::Vector>& vectors) {
    const auto holdsFor = [&](const Samples& frequency, const Samples& height) {
        return agrees(values, [&](std::size_t i) {
            return Formula::input[i] + height[i] * std::pow(std::sin(frequency[i] * Formula::input[i]), 2);
        });
    };
    return vectors.size() == 2 &&
           (holdsFor(vectors[0].values, vectors[1].values) || holdsFor(vectors[1].values, vectors[0].values));
}

Samples normalised(bool isCentred) {
    Samples values = Formula::input;
    const double mean = isCentred ? std::accumulate(values.begin(), values.end(), 0.0) / Formula::sampleCount : 0;
    std::ranges::for_each(values, [&](double& x) { x -= mean; });
    const double size =
        std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / Formula::sampleCount);
    std::ranges::for_each(values, [&](double& x) { x /= size; });
    return values;
}

struct Normalisation {
    bool isCentred = false;
    /// Its gain, or else its offset; noValue if it has neither.
    ValueId learned = noValue;
};

std::optional<Normalisation> normalisationGiving(const Samples& values, const std::vector<Formula::Vector>& vectors) {
    using Choice = std::array<const Formula::Vector*, 2>;
    std::vector<Choice> gainsAndOffsets;
    if (vectors.empty()) {
        gainsAndOffsets = {Choice{}};
    } else if (vectors.size() <= 2) {
        const Formula::Vector* second = vectors.size() == 2 ? &vectors[1] : nullptr;
        gainsAndOffsets = {Choice{vectors.data(), second}, Choice{second, vectors.data()}};
    }
    static const Samples centred = normalised(true);
    static const Samples uncentred = normalised(false);
    for (const bool isCentred : {true, false}) {
        const Samples& plain = isCentred ? centred : uncentred;
        for (const Choice& choice : gainsAndOffsets) {
            const Formula::Vector* gain = choice[0];
            const Formula::Vector* offset = choice[1];
            const auto expected = [&](std::size_t i) {
                return plain[i] * (gain != nullptr ? gain->values[i] : 1) + (offset != nullptr ? offset->values[i] : 0);
            };
            if (agrees(values, expected)) {
                const Formula::Vector* learned = gain != nullptr ? gain : offset;
                return Normalisation{isCentred, learned != nullptr ? learned->value : noValue};
            }
        }
    }
    return std::nullopt;
}

/// Whether a convolution with the channels first has given the value, with only arithmetic since.
bool isOfImages(const Wiring& wiring, ValueId value, int stepsLeft) {
    const NodeId source = wiring.sourceOf(value);
    if (source == noNode || stepsLeft == 0) {
        return false;
    }
    const OperatorKind kind = wiring.kindOf(source);
    if (kind == OperatorKind::Convolution || kind == OperatorKind::TransposedConvolution) {
        return layoutOf(wiring.graph()[source]) == DataLayout::ChannelsFirst;
    }
    const bool keepsAxes =
        traitsOf(kind).has(Trait::Elementwise) || kind == OperatorKind::Concat || kind == OperatorKind::Pad;
    return keepsAxes && (isOfImages(wiring, wiring.leftOf(source), stepsLeft - 1) ||
                         isOfImages(wiring, wiring.rightOf(source), stepsLeft - 1));
}

/// The name follows from the axes that are averaged, and from those along which the gain varies.
std::optional<OperatorKind> kindOfNormalisation(const Matcher& matcher, const Normalisation& found,
                                                const Constants::Sizes& axes, ValueId subject) {
    using Axes = Constants::Sizes;
    const std::optional<Axes> varying =
        found.learned != noValue ? matcher.constants.longAxesOf(found.learned) : Axes{-1};
    if (!varying || varying->empty() || axes.empty()) {
        return std::nullopt;
    }
    // Without a gain the two are the same arithmetic, and only the layout tells them apart.
    constexpr int furthestConvolution = 8;
    if (found.learned == noValue && found.isCentred && isOfImages(matcher.wiring, subject, furthestConvolution)) {
        const std::int64_t rank = matcher.constants.rankOf(subject).value_or(0);
        return std::ssize(axes) == rank - 2 && axes.front() == 2 - rank ? std::optional(OperatorKind::InstanceNorm)
                                                                        : std::nullopt;
    }
    if (*varying == axes) {
        return found.isCentred ? OperatorKind::LayerNorm : OperatorKind::RmsNorm;
    }
    const std::int64_t rank = found.isCentred ? matcher.constants.rankOf(subject).value_or(0) : 0;
    if (rank == 5 && axes == Axes{-4, -3, -1} &&
        matcher.wiring.is(matcher.wiring.sourceOf(subject), OperatorKind::Reshape)) {
        return OperatorKind::GroupNorm;
    }
    // All axes but the batch and the channels.
    const std::int64_t channels = varying->front();
    const bool isSpatial =
        rank >= 3 && std::ssize(axes) == rank - 2 && axes.front() > -rank && std::ranges::count(axes, channels) == 0;
    const bool isPerChannel = found.learned != noValue && varying->size() == 1 && channels > -rank;
    return isSpatial && isPerChannel ? std::optional(OperatorKind::InstanceNorm) : std::nullopt;
}

std::optional<LayerPart> partGivenBy(const Matcher& matcher, const Formula& formula, const Formula::Term& term,
                                     ValueId root) {
    const std::vector<Formula::Vector> vectors = formula.vectorsOf(term);
    std::optional<OperatorKind> kind;
    if (term.mean != noNode) {
        const std::optional<Normalisation> found = normalisationGiving(term.values, vectors);
        const std::optional<Constants::Sizes> axes = found ? formula.axesOf(term.mean) : std::nullopt;
        kind = axes ? kindOfNormalisation(matcher, *found, *axes, root) : std::nullopt;
    } else if (vectors.empty()) {
        kind = activationGiving(term.values);
    } else if (isParametricRectifier(term.values, vectors)) {
        kind = OperatorKind::Prelu;
    } else if (isSnake(term.values, vectors)) {
        return snakePart(term.node);
    }
    return kind ? std::optional(partOfKind(*kind, matcher.wiring.graph(), term.node)) : std::nullopt;
}

/// Every formula uses its input twice, or else starts with a bound, an exponential or a constant.
bool mayStartFormula(const Wiring& wiring, NodeId node, ValueId root) {
    const OperatorKind kind = wiring.kindOf(node);
    const bool hasOneOperand = !wiring.isData(wiring.leftOf(node)) || !wiring.isData(wiring.rightOf(node));
    const bool takesConstant = arityOf(kind) == 2 && hasOneOperand;
    const std::span<const NodeId> users = wiring.usersOf(root);
    // Of a value with very many users, only the first are tried.
    constexpr std::size_t mostUsersTried = 64;
    if (users.size() > mostUsersTried && wiring.positionOf(node) > wiring.positionOf(users[mostUsersTried])) {
        return false;
    }
    const bool isUsedTwice = users.size() > 1 && Formula::canEvaluate(kind);
    return (isUsedTwice && (hasOneOperand || wiring.leftOf(node) == wiring.rightOf(node))) || takesConstant ||
           kind == OperatorKind::Clip || kind == OperatorKind::Exp || kind == OperatorKind::Scale;
}

}  // namespace

void matchFormula(const Matcher& matcher, NodeId first) {
    const Wiring& wiring = matcher.wiring;
    const ValueId operand = wiring.isData(wiring.leftOf(first)) ? wiring.leftOf(first) : wiring.rightOf(first);
    if (!wiring.mayLeadIntoFormula(first) || !wiring.isData(operand) ||
        !mayStartFormula(wiring, first, wiring.originOf(operand))) {
        return;
    }
    const ValueId root = wiring.originOf(operand);
    const Formula formula(matcher, root);
    // The longest comes first, so that a function is not cut down to one that it contains.
    for (auto term = formula.terms().rbegin(); term != formula.terms().rend(); ++term) {
        // A second activation can leave the first one's result as it is, and is still a step of its own.
        const auto isSame = [&](const Formula::Term& earlier) {
            return (term->terms & earlier.terms) == earlier.terms && earlier.values == term->values;
        };
        const bool addsNothing = std::any_of(std::next(term), formula.terms().rend(), isSame);
        if (const std::optional<LayerPart> part =
                addsNothing ? std::nullopt : partGivenBy(matcher, formula, *term, root)) {
            matcher.drafts.claim(formula.nodesOf(*term), term->node, *part);
        }
    }
}

}  // namespace netloupe::layers
