#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/model/attribute.h"
#include "core/model/id_list.h"
#include "core/model/ids.h"
#include "core/model/shared.h"
#include "core/model/tensor.h"

namespace netloupe {

/// real = (stored - zero point) × scale × gain + offset, with one entry for the tensor, each position along `axis`, or
/// each `block`. Parts of the tensor's rank may also vary along several axes, and repeat where their size is 1. The
/// parts are tensors, since blocked scales can be a large share of a file. All but `scales` may be null.
struct Quantization {
    TensorPtr scales;
    TensorPtr zeroPoints;
    TensorPtr gains;
    TensorPtr offsets;
    /// Instead of all that, real = codebook[stored + 128].
    TensorPtr codebook;
    std::optional<std::int64_t> axis;
    /// Positions along `axis` that share an entry; the entries then have the tensor's rank.
    std::int64_t block = 0;

    std::uint64_t entryCount() const { return scales ? scales->elementCount() : 1; }
};

/// What few values have.
struct ValueDetails {
    std::shared_ptr<const Quantization> quantization;
    /// The real numbers, where the tensor packs several codes into each element, or its scales fit no Quantization.
    TensorPtr unpacked;
    /// It only helps to decode another tensor.
    bool isScale = false;
    /// Where a value captured from an enclosing graph is defined.
    std::optional<Place> outer;
    /// The runtime keeps it from one run to the next, so that nothing in the graph defines it.
    bool isState = false;
    std::string description;
    Attributes metadata;
};

/// What flows along an edge, or a stored tensor. Each in-place write makes a new one.
struct Value {
    std::string name;
    Shared<ValueType> type;
    /// Set for weights and constants.
    TensorPtr tensor;
    Shared<ValueDetails> details;

    /// Filled in by linkModel. Consumers are distinct and in file order.
    NodeId producer = noNode;
    IdList<NodeId> consumers;

    /// Without a name.
    static Value holding(TensorPtr stored) {
        Value value;
        value.setTensor(std::move(stored));
        return value;
    }

    void setTensor(TensorPtr stored) {
        type = stored->type();
        tensor = std::move(stored);
    }
};

/// What a value takes if it shares nothing, for readers that bound their work.
inline constexpr std::size_t unsharedValueSize = sizeof(Value) + sizeof(ValueType) + sizeof(ValueDetails);

}  // namespace netloupe
