#pragma once

#include <unordered_set>

#include "core/layers/layers.h"
#include "core/layers/wiring.h"

namespace netloupe::layers {

/// Layers while they are being made. Each node starts in a draft of its own, which goes by one of its nodes.
class Drafts {
public:
    explicit Drafts(const Wiring& wiring);

    NodeId draftOf(NodeId node) const;
    /// Empty while the draft only converts or rearranges.
    std::vector<LayerPart>& partsOf(NodeId node) { return parts_[indexOf(draftOf(node))]; }
    /// The value in which the draft's pattern or chain ends.
    ValueId resultOf(NodeId node) const { return results_[indexOf(draftOf(node))]; }
    /// No pattern or chain has taken it.
    bool isFree(NodeId node) const { return node != noNode && !isTaken_[indexOf(node)]; }

    /// A step of the draft that alone uses the value, which is no output; otherwise noNode.
    NodeId soleDraftAfter(ValueId value) const;

    enum class InnerOutputs : std::uint8_t { Refused, Allowed };

    /// Makes a pattern of free steps and the conversions between them, unless a value other than the result of the
    /// last is used elsewhere.
    bool claim(std::span<const NodeId> steps, NodeId last, const LayerPart& part,
               InnerOutputs outputs = InnerOutputs::Refused);
    /// Continues a draft with the one that alone uses its result. Their parts stay as they are.
    void append(NodeId draft, NodeId next);
    /// The parts of the joining draft are dropped.
    void join(NodeId joining, NodeId draft);

    /// What attention takes as a mask or a bias, before any conversions.
    std::unordered_set<ValueId> masks;

private:
    const Wiring& wiring_;
    mutable std::vector<NodeId> parents_;
    std::vector<std::vector<LayerPart>> parts_;
    std::vector<ValueId> results_;
    std::vector<bool> isTaken_;
};

}  // namespace netloupe::layers
