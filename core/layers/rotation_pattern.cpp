#include <algorithm>

#include "core/layers/patterns.h"
#include "core/layers/vocabulary.h"

namespace netloupe::layers {
namespace {

/// One try at matching, with the steps that it has passed.
class Rotation {
    using enum OperatorKind;

public:
    explicit Rotation(const Matcher& matcher) : matcher_(matcher), wiring_(matcher.wiring) {}

    /// x·cos + (−second half, first half)·sin, with the terms and the factors in this order.
    bool isByTurning(NodeId sum, bool swapsTerms, bool swapsPlain, bool swapsTurned) {
        const auto [plain, turned] = operandsOf(sum, swapsTerms);
        const auto [x, cosines] = operandsOf(take(plain, Multiply), swapsPlain);
        const auto [halves, sines] = operandsOf(take(turned, Multiply), swapsTurned);
        if (!wiring_.isData(x)) {
            return false;
        }
        const auto [negated, first] = joinedBy(takeJoin(halves));
        const ValueId second = beforeNegation(beforeReshape(negated));
        whole_ = wiring_.originOf(x);
        return second != noValue && areTables(cosines, sines) && areHalves(beforeReshape(first), beforeReshape(second));
    }

    /// (a·cos − b·sin, b·cos + a·sin). The bits of `swaps` give the order of each sum and product.
    bool isByHalves(NodeId join, unsigned swaps) {
        const auto swapped = [&](unsigned bit) { return (swaps >> bit & 1U) != 0; };
        const auto [upper, lower] = joinedBy(join);
        const auto [firstCos, secondSin] = operandsOf(take(beforeReshape(upper), Subtract), false);
        const auto [secondCos, firstSin] = operandsOf(take(beforeReshape(lower), Add), swapped(0));
        const auto [first, cosines] = operandsOf(take(firstCos, Multiply), swapped(1));
        const auto [second, sines] = operandsOf(take(secondSin, Multiply), swapped(2));
        const auto multiplies = [&](ValueId product, ValueId half, ValueId table) {
            const auto [left, right] = operandsOf(take(product, Multiply), false);
            return (isSame(left, half) && isSame(right, table)) || (isSame(left, table) && isSame(right, half));
        };
        return areTables(cosines, sines) && multiplies(secondCos, second, cosines) &&
               multiplies(firstSin, first, sines) && areHalves(beforeReshape(first), beforeReshape(second));
    }

    void claim(NodeId last) {
        const LayerPart part = partOfKind(RotaryEmbedding, wiring_.graph(), last);
        steps_.push_back(last);
        // Where only some channels turn, the rest is joined to them again.
        const NodeId cut = wiring_.sourceOf(whole_);
        const NodeId join = wiring_.soleUserOf(wiring_.resultOf(last));
        const NodeId rest = wiring_.is(join, Concat) ? wiring_.sourceOf(joinedBy(join).second) : noNode;
        if (isCut(cut) && isCut(rest) && isSame(wiring_.leftOf(cut), wiring_.leftOf(rest))) {
            std::vector<NodeId> wider = steps_;
            wider.insert(wider.end(), {cut, rest, join});
            if (matcher_.drafts.claim(wider, join, part)) {
                return;
            }
        }
        matcher_.drafts.claim(steps_, last, part);
    }

private:
    using Pair = std::pair<ValueId, ValueId>;

    bool isSame(ValueId one, ValueId other) const {
        return one != noValue && wiring_.originOf(one) == wiring_.originOf(other);
    }
    bool isCut(NodeId node) const {
        return wiring_.is(node, Slice) || wiring_.is(node, Split) || wiring_.is(node, Unstack) ||
               wiring_.is(node, Gather);
    }

    /// The step that gives the value, if it is of that kind; else noNode.
    NodeId take(ValueId value, OperatorKind kind) {
        const NodeId source = wiring_.sourceOf(value);
        if (!wiring_.is(source, kind)) {
            return noNode;
        }
        steps_.push_back(source);
        return source;
    }

    ValueId beforeReshape(ValueId value) {
        const NodeId reshape = take(value, Reshape);
        return reshape != noNode ? wiring_.leftOf(reshape) : value;
    }

    /// noValue if the value is not a negation.
    ValueId beforeNegation(ValueId value) {
        if (const NodeId negation = take(value, Negate); negation != noNode) {
            return wiring_.leftOf(negation);
        }
        const NodeId product = take(value, Multiply);
        const auto [data, factor] = operandsOf(product, product != noNode && !wiring_.isData(wiring_.leftOf(product)));
        return product != noNode && matcher_.constants.scalarOf(product, factor) == -1 ? data : noValue;
    }

    NodeId takeJoin(ValueId value) {
        const ValueId joined = beforeReshape(value);
        const NodeId stack = take(joined, Stack);
        return stack != noNode ? stack : take(joined, Concat);
    }

    Pair operandsOf(NodeId node, bool isSwapped) const {
        if (node == noNode) {
            return {noValue, noValue};
        }
        const Pair operands{wiring_.leftOf(node), wiring_.rightOf(node)};
        return isSwapped ? Pair{operands.second, operands.first} : operands;
    }

    Pair joinedBy(NodeId join) const {
        std::vector<ValueId> parts;
        if (join != noNode) {
            std::ranges::copy_if(wiring_.graph()[join].inputs, std::back_inserter(parts),
                                 [&](ValueId input) { return wiring_.isData(input); });
        }
        return parts.size() == 2 ? Pair{parts[0], parts[1]} : Pair{noValue, noValue};
    }

    /// The sine or cosine that the table is made from, or Unknown if it is stored or given.
    OperatorKind functionOf(ValueId table) const {
        constexpr int mostSteps = 8;
        for (int steps = 0; steps < mostSteps && table != noValue && wiring_.graph()[table].producer != noNode;
             ++steps) {
            const NodeId producer = wiring_.graph()[table].producer;
            if (wiring_.kindOf(producer) == Sin || wiring_.kindOf(producer) == Cos) {
                return wiring_.kindOf(producer);
            }
            // A product could have the table on either side.
            const IdList<ValueId>& inputs = wiring_.graph()[producer].inputs;
            const bool isSecond =
                wiring_.kindOf(producer) == Multiply && inputs.size() == 2 && wiring_.isConstant(inputs[0]);
            table = wiring_.graph()[producer].input(isSecond ? 1 : 0);
        }
        return Unknown;
    }

    bool areTables(ValueId cosines, ValueId sines) const {
        return cosines != noValue && sines != noValue && !isSame(cosines, sines) && functionOf(cosines) != Sin &&
               functionOf(sines) != Cos;
    }

    /// Whether the value is the part of its whole that starts at the first element.
    bool isFirstPart(NodeId cut, ValueId part) const {
        if (wiring_.is(cut, Split) || wiring_.is(cut, Unstack)) {
            return wiring_.originOf(part) == wiring_.resultOf(cut);
        }
        const InputRole role = wiring_.is(cut, Gather) ? InputRole::Indices : InputRole::Start;
        const auto starts = matcher_.constants.argumentOf(cut, role, "start");
        if (!starts) {
            return inputWithRole(wiring_.graph()[cut], role) == noValue;
        }
        return std::ranges::all_of(*starts, [](double start) { return start == 0; });
    }

    /// Whether sizes or bounds show that the parts do not divide the channels in two.
    bool areUneven(NodeId secondCut, ValueId first, ValueId second) const {
        Constants& constants = matcher_.constants;
        const ValueId whole = wiring_.leftOf(secondCut);
        if (constants.differAlong(first, second, -1)) {
            return true;
        }
        const std::optional<std::int64_t> half = constants.sizeOf(first, -1);
        const std::optional<std::int64_t> all = constants.sizeOf(whole, -1);
        if (!half || !all || constants.rankOf(first) != constants.rankOf(whole)) {
            return false;
        }
        const auto starts = constants.argumentOf(secondCut, InputRole::Start, "start");
        const auto steps = constants.argumentOf(secondCut, InputRole::Step, "step");
        const bool interleaves = steps && !steps->empty() && steps->back() == 2;
        const auto start = static_cast<double>(interleaves ? 1 : *half);
        const bool startsElsewhere = starts && !starts->empty() && std::abs(starts->back()) != start;
        return *half > *all / 2 || startsElsewhere;
    }

    bool areHalves(ValueId first, ValueId second) {
        const std::array cuts{wiring_.sourceOf(first), wiring_.sourceOf(second)};
        if (!isCut(cuts[0]) || !isCut(cuts[1]) || !isSame(wiring_.leftOf(cuts[0]), wiring_.leftOf(cuts[1]))) {
            return false;
        }
        steps_.insert(steps_.end(), cuts.begin(), cuts.end());
        const ValueId cut = wiring_.leftOf(cuts[0]);
        const bool isOfWhole = whole_ == noValue || isSame(cut, whole_) || isSame(beforeReshape(cut), whole_);
        return isOfWhole && isFirstPart(cuts[0], first) && !isFirstPart(cuts[1], second) &&
               !areUneven(cuts[1], first, second);
    }

    const Matcher& matcher_;
    const Wiring& wiring_;
    std::vector<NodeId> steps_;
    ValueId whole_ = noValue;
};

}  // namespace

void matchRotation(const Matcher& matcher, NodeId last) {
    using enum OperatorKind;
    const Wiring& wiring = matcher.wiring;
    const auto comesFrom = [&](ValueId value, std::initializer_list<OperatorKind> kinds) {
        return std::ranges::count(kinds, wiring.kindOf(wiring.sourceOf(value))) > 0;
    };
    // Eight orders are tried, so what cannot match in any is turned away first.
    const auto mayBeTurned = [&](ValueId product) {
        return std::ranges::any_of(wiring.graph()[wiring.sourceOf(product)].inputs, [&](ValueId factor) {
            return comesFrom(factor, {Concat, Stack, Reshape});
        });
    };
    const bool isSum = wiring.is(last, Add) && comesFrom(wiring.leftOf(last), {Multiply}) &&
                       comesFrom(wiring.rightOf(last), {Multiply}) &&
                       (mayBeTurned(wiring.leftOf(last)) || mayBeTurned(wiring.rightOf(last)));
    const auto mayBeUpperHalf = [&](ValueId part) { return comesFrom(part, {Subtract, Reshape}); };
    const bool isJoin = (wiring.is(last, Concat) || wiring.is(last, Stack)) &&
                        std::ranges::any_of(wiring.graph()[last].inputs, mayBeUpperHalf);
    if (!isSum && !isJoin) {
        return;
    }
    for (unsigned swaps = 0; swaps < 8; ++swaps) {
        Rotation rotation(matcher);
        if (isSum ? rotation.isByTurning(last, (swaps & 1U) != 0, (swaps & 2U) != 0, (swaps & 4U) != 0)
                  : rotation.isByHalves(last, swaps)) {
            rotation.claim(last);
            return;
        }
    }
}

}  // namespace netloupe::layers
