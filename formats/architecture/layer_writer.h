#pragma once

#include "formats/architecture/slots.h"
#include "formats/building/graph_draft.h"

namespace netloupe::architecture {

/// The tensors do not fit their family, so that any picture could be wrong.
class Unsure : public std::exception {};

/// Adds the nodes of a reconstructed graph. Its functions throw Unsure.
class LayerWriter {
public:
    LayerWriter(GraphDraft& draft, const Graph& weights)
        : draft_(draft), weights_(weights), isPlaced_(weights.values.size()) {}

    /// Where the nodes that follow belong.
    std::string scope;

    ValueId input(const std::string& name, ElementType type, Shape shape);
    /// With one result. It takes the tensors of `slots` after its inputs.
    ValueId add(const std::string& type, const std::vector<ValueId>& inputs, Attributes attributes = {},
                const std::vector<const Slot*>& slots = {});
    std::vector<ValueId> split(ValueId whole, const std::vector<std::int64_t>& sizes);
    ValueId linear(ValueId data, const Slot& slot, bool hasInputsFirst = false);

    /// Of the real numbers of its first weight, which must have that many axes.
    std::vector<std::int64_t> shapeOf(const Slot& slot, std::size_t rank) const;
    const std::vector<bool>& placed() const { return isPlaced_; }

private:
    Node nodeOf(const std::string& type, const std::vector<ValueId>& inputs, Attributes attributes,
                const std::vector<const Slot*>& slots);
    void place(Node& node, const char* port, std::span<const ValueId> tensors);

    GraphDraft& draft_;
    const Graph& weights_;
    std::vector<bool> isPlaced_;
};

}  // namespace netloupe::architecture
