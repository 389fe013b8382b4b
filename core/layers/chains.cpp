#include <algorithm>

#include "core/layers/assembly.h"
#include "core/layers/vocabulary.h"

namespace netloupe::layers {
namespace {

/// Follows the result of one draft for as long as the next draft belongs to the same layer.
class Chain {
public:
    Chain(const Matcher& matcher, NodeId head)
        : matcher_(matcher), wiring_(matcher.wiring), drafts_(matcher.drafts), head_(head) {}

    void extend() {
        constexpr std::size_t mostMoves = 4;
        std::vector<NodeId> moves;
        for (ValueId result = drafts_.resultOf(head_); moves.size() <= mostMoves;) {
            const NodeId next = drafts_.soleDraftAfter(result);
            if (next == noNode || drafts_.draftOf(next) == drafts_.draftOf(head_) || !usesOnly(next, result)) {
                return;
            }
            result = drafts_.resultOf(next);
            if (drafts_.partsOf(next).empty()) {
                moves.push_back(next);
                continue;
            }
            const std::optional<std::vector<LayerPart>> added = partsAddedBy(next, moves);
            if (!added) {
                return;
            }
            moves.push_back(next);
            std::ranges::for_each(moves, [&](NodeId draft) { drafts_.append(head_, draft); });
            std::ranges::copy(*added, std::back_inserter(drafts_.partsOf(head_)));
            moves.clear();
        }
    }

private:
    bool usesOnly(NodeId step, ValueId value) const {
        const auto isOtherData = [&](ValueId input) {
            return wiring_.isData(input) && wiring_.originOf(input) != wiring_.originOf(value);
        };
        return std::ranges::none_of(wiring_.graph()[step].inputs, isOtherData);
    }

    ValueId constantOf(NodeId step) const {
        return wiring_.isData(wiring_.leftOf(step)) ? wiring_.rightOf(step) : wiring_.leftOf(step);
    }

    /// It applies one number to each channel, or one to all. A dynamically quantised bias counts too.
    bool takesVector(NodeId step) const {
        const ValueId other = constantOf(step);
        if (other == noValue || wiring_.isData(other)) {
            return false;
        }
        const NodeId producer = wiring_.graph()[other].producer;
        const std::optional<Constants::Sizes> axes = matcher_.constants.longAxesOf(other);
        return axes ? axes->size() <= 1 : producer != noNode && wiring_.dutyOf(producer) == Duty::Scale;
    }

    /// Nothing if the draft is a layer of its own. `moves` are the reshapes and transposes on the way to it.
    std::optional<std::vector<LayerPart>> partsAddedBy(NodeId next, std::span<const NodeId> moves) {
        const LayerPart last = drafts_.partsOf(head_).back();
        std::vector<LayerPart> parts = drafts_.partsOf(next);
        const LayerPart first = parts.front();
        const bool endsInProduct = last.family == PartFamily::Convolution || last.family == PartFamily::Linear;
        const bool onlyTransposes =
            std::ranges::all_of(moves, [&](NodeId move) { return wiring_.is(move, OperatorKind::Transpose); });
        const bool endsInNorm = last.family == PartFamily::Normalization;
        const bool isBias = first.kind == OperatorKind::Add && (endsInProduct || endsInNorm) && !hasBias_;
        const bool isGain =
            first.kind == OperatorKind::Multiply && endsInNorm && !hasBias_ && !hasGain_ && moves.empty();
        if ((isBias || isGain) && takesVector(first.node)) {
            (isBias ? hasBias_ : hasGain_) = true;
            parts.erase(parts.begin());
            return parts;
        }
        // As a folded batch normalisation or a layer scale is spelled. One factor after a linear layer scales
        // attention.
        if (first.kind == OperatorKind::Multiply && endsInProduct && onlyTransposes && takesVector(first.node) &&
            (last.family == PartFamily::Convolution ||
             !matcher_.constants.scalarOf(first.node, constantOf(first.node)))) {
            hasBias_ = false;
            hasGain_ = true;
            parts.front() = partOfKind(OperatorKind::Scale, wiring_.graph(), first.node);
            return parts;
        }
        if (first.kind == OperatorKind::Scale && endsInNorm && !hasBias_) {
            hasBias_ = true;
            parts.erase(parts.begin());
            return parts;
        }
        if (first.family == PartFamily::Normalization && endsInProduct) {
            // Converters put transposes around a normalisation of images. Around others they mean another axis.
            const bool isOfImages = first.kind != OperatorKind::LayerNorm && first.kind != OperatorKind::RmsNorm;
            hasBias_ = false;
            return moves.empty() || (isOfImages && onlyTransposes) ? std::optional(parts) : std::nullopt;
        }
        const bool takesActivation = endsInProduct || endsInNorm || (last.kind == OperatorKind::Add && moves.empty());
        return first.family == PartFamily::Activation && takesActivation ? std::optional(parts) : std::nullopt;
    }

    const Matcher& matcher_;
    const Wiring& wiring_;
    Drafts& drafts_;
    NodeId head_;
    /// Of the last product or normalisation, as steps of their own.
    bool hasBias_ = false;
    bool hasGain_ = false;
};

}  // namespace

void extendChains(const Matcher& matcher) {
    for (const NodeId node : matcher.wiring.steps()) {
        const std::vector<LayerPart>& parts = matcher.drafts.partsOf(node);
        if (!parts.empty() && parts.front().node == node) {
            Chain(matcher, node).extend();
        }
    }
    // Each conversion follows its data, so that a layer ends in its own quantisation.
    for (const NodeId node : matcher.wiring.order()) {
        const bool follows = matcher.wiring.dutyOf(node) == Duty::Conversion &&
                             matcher.wiring.kindOf(node) != OperatorKind::DynamicQuantize;
        const NodeId source =
            follows && matcher.drafts.isFree(node) ? matcher.wiring.sourceOf(matcher.wiring.resultOf(node)) : noNode;
        if (source != noNode) {
            matcher.drafts.join(node, source);
        }
    }
}

}  // namespace netloupe::layers
