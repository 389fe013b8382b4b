#include <algorithm>
#include <numeric>

#include "core/layers/patterns.h"
#include "core/layers/vocabulary.h"
#include "core/model/parameters.h"

namespace netloupe::layers {
namespace {

/// The way between the softmax and one of the two products.
struct ScorePath {
    std::vector<NodeId> steps;
    std::vector<ValueId> masks;
    NodeId product = noNode;
    /// The step that gives the result, on the way after the softmax.
    NodeId last = noNode;
};

bool multipliesData(const Wiring& wiring, NodeId node) {
    return wiring.is(node, OperatorKind::MatrixProduct) && wiring.isData(wiring.leftOf(node)) &&
           wiring.isData(wiring.rightOf(node));
}

bool transposesFactor(const Wiring& wiring, NodeId product, bool isRight) {
    return scalarParameterOf(wiring.graph()[product], isRight ? "transposes_right" : "transposes_left").value_or(0) !=
           0;
}

/// The inputs through which scores can reach the step: it scales, caps, biases, masks or regroups them.
std::vector<ValueId> scoreInputsOf(const Wiring& wiring, NodeId node) {
    using enum OperatorKind;
    const ValueId left = wiring.leftOf(node);
    const ValueId right = wiring.rightOf(node);
    if (!wiring.is(node, wiring.kindOf(node))) {
        return {};
    }
    switch (wiring.kindOf(node)) {
        case Add:
        case Select: return {left, right};
        case Maximum:
        case Multiply:
            return wiring.isData(left) && wiring.isData(right) ? std::vector<ValueId>() : std::vector{left, right};
        case Divide: return wiring.isData(right) ? std::vector<ValueId>() : std::vector{left};
        case Clip:
        case Reshape:
        case Subtract:
        case Tanh: return {left};
        default: return {};
    }
}

/// Of two ways, as with a bias that is itself a product, the shorter counts, and then the earlier product.
std::optional<ScorePath> pathToScores(const Matcher& matcher, ValueId scores, int stepsLeft) {
    const Wiring& wiring = matcher.wiring;
    const NodeId node = wiring.sourceOf(scores);
    if (!matcher.drafts.isFree(node) || stepsLeft == 0) {
        return std::nullopt;
    }
    if (multipliesData(wiring, node)) {
        return ScorePath{.steps = {node}, .product = node};
    }
    const auto rankOf = [](const ScorePath& path) { return std::pair(path.steps.size(), path.product); };
    std::optional<ScorePath> best;
    for (const ValueId input : scoreInputsOf(wiring, node)) {
        std::optional<ScorePath> path = pathToScores(matcher, input, stepsLeft - 1);
        if (path && (!best || rankOf(*path) < rankOf(*best))) {
            std::ranges::copy_if(wiring.graph()[node].inputs, std::back_inserter(path->masks),
                                 [&](ValueId other) { return other != input && wiring.isData(other); });
            best = std::move(path);
        }
    }
    if (best) {
        best->steps.push_back(node);
    }
    return best;
}

/// Exporters guard against rows that are masked throughout, by setting what is not a number to 0.
NodeId guardAfter(const Wiring& wiring, ValueId shares, std::vector<NodeId>& steps) {
    const std::span<const NodeId> users = wiring.usersOf(shares);
    if (users.size() != 2 || !wiring.is(users[0], OperatorKind::IsNan) || !wiring.is(users[1], OperatorKind::Select)) {
        return noNode;
    }
    steps.push_back(users[0]);
    return users[1];
}

/// Whether the step only swaps the last two axes.
bool flipsMatrices(const Matcher& matcher, NodeId node) {
    const auto order = matcher.wiring.is(node, OperatorKind::Transpose)
                           ? matcher.constants.argumentOf(node, InputRole::Axes, "order")
                           : std::nullopt;
    if (!order || order->size() < 2) {
        return false;
    }
    // Some formats name only the two axes.
    Constants::Numbers expected(order->size());
    std::iota(expected.begin(), expected.end(), 0);
    std::swap(expected.back(), expected[expected.size() - 2]);
    return *order == expected || std::ranges::is_permutation(*order, Constants::Numbers{-2, -1});
}

/// With relative positions, the shares also weigh a table of their own, and the two sums are added.
std::optional<ScorePath> pathWithRelativeValues(const Wiring& wiring, ValueId shares) {
    using enum OperatorKind;
    constexpr std::size_t mostSteps = 8;
    const std::span<const NodeId> users = wiring.usersOf(shares);
    const std::size_t first = users.size() == 2 && multipliesData(wiring, users[1]) ? 1 : 0;
    if (users.size() != 2 || !multipliesData(wiring, users[first]) ||
        wiring.originOf(wiring.leftOf(users[first])) != wiring.originOf(shares)) {
        return std::nullopt;
    }
    ScorePath path{
        .steps = {users[first]}, .product = users[first], .last = wiring.soleUserOf(wiring.resultOf(users[first]))};
    NodeId step = users[1 - first];
    while (path.steps.size() < mostSteps &&
           (wiring.is(step, Pad) || wiring.is(step, Reshape) || wiring.is(step, Slice))) {
        path.steps.push_back(step);
        step = wiring.soleUserOf(wiring.resultOf(step));
    }
    if (!wiring.is(step, MatrixProduct) || wiring.isData(wiring.rightOf(step)) || !wiring.is(path.last, Add) ||
        wiring.soleUserOf(wiring.resultOf(step)) != path.last) {
        return std::nullopt;
    }
    path.steps.insert(path.steps.end(), {step, path.last});
    return path;
}

std::optional<ScorePath> pathToWeightedSum(const Matcher& matcher, ValueId shares) {
    constexpr std::size_t mostSteps = 6;
    const Wiring& wiring = matcher.wiring;
    ScorePath path;
    for (bool isFlipped = false; shares != noValue && path.steps.size() < mostSteps;) {
        NodeId user = guardAfter(wiring, shares, path.steps);
        const bool isGuard = user != noNode;
        if (!isGuard && wiring.usersOf(shares).size() != 1) {
            return path.steps.empty() ? pathWithRelativeValues(wiring, shares) : std::nullopt;
        }
        user = isGuard ? user : wiring.usersOf(shares)[0];
        path.steps.push_back(user);
        if (multipliesData(wiring, user)) {
            // The sum must run along the axis of the softmax.
            const bool isRight = wiring.originOf(wiring.leftOf(user)) != wiring.originOf(shares);
            path.product = path.last = user;
            return isRight == (isFlipped != transposesFactor(wiring, user, isRight)) ? std::optional(path)
                                                                                     : std::nullopt;
        }
        if (wiring.is(user, OperatorKind::Select) && !isGuard) {
            // Some models mask again after the softmax.
            path.masks.push_back(inputWithRole(wiring.graph()[user], InputRole::Condition));
        } else if (flipsMatrices(matcher, user)) {
            isFlipped = !isFlipped;
        } else if (!isGuard && !wiring.is(user, OperatorKind::Reshape)) {
            break;
        }
        shares = wiring.resultOf(user);
    }
    return std::nullopt;
}

bool runsAlongLastAxis(const Matcher& matcher, NodeId softmax) {
    const Node& node = matcher.wiring.graph()[softmax];
    const double axis = scalarParameterOf(node, "axis").value_or(-1);
    const bool isKnown =
        !node.details->hasUnreadParameters && findAttributeAs<AttributeReference>(node.attributes, "axis") == nullptr;
    return isKnown && matcher.constants.axesFromEnd({axis}, matcher.wiring.leftOf(softmax)) == Constants::Sizes{-1};
}

}  // namespace

void matchAttention(const Matcher& matcher, NodeId softmax) {
    constexpr int longestPath = 10;
    const Wiring& wiring = matcher.wiring;
    if (!wiring.is(softmax, OperatorKind::Softmax)) {
        return;
    }
    const std::optional<ScorePath> after = pathToWeightedSum(matcher, wiring.resultOf(softmax));
    const std::optional<ScorePath> before =
        after ? pathToScores(matcher, wiring.leftOf(softmax), longestPath) : std::nullopt;
    if (!before || !runsAlongLastAxis(matcher, softmax)) {
        return;
    }
    // Scores may be regrouped on the way, but each row must stay a row.
    const auto regroups = [&](NodeId step) { return wiring.is(step, OperatorKind::Reshape); };
    if (std::ranges::any_of(before->steps, regroups) &&
        matcher.constants.differAlong(wiring.resultOf(before->product), wiring.leftOf(softmax), -1)) {
        return;
    }
    std::vector<NodeId> steps = before->steps;
    steps.push_back(softmax);
    steps.insert(steps.end(), after->steps.begin(), after->steps.end());
    const LayerPart part = partOfKind(OperatorKind::Attention, wiring.graph(), before->product);
    // Many exports return the shares too, for inspection.
    if (matcher.drafts.claim(steps, after->last, part, Drafts::InnerOutputs::Allowed)) {
        for (const ScorePath* path : {&*before, &*after}) {
            std::ranges::for_each(path->masks,
                                  [&](ValueId mask) { matcher.drafts.masks.insert(wiring.originOf(mask)); });
        }
    }
}

}  // namespace netloupe::layers
