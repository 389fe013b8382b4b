#pragma once

#include "formats/architecture/layer_writer.h"
#include "formats/architecture/settings.h"

namespace netloupe::architecture {

/// Draws the blocks of a stack. Its functions throw Unsure.
class BlockWriter {
public:
    BlockWriter(LayerWriter& layers, const Family& family, const Settings& settings)
        : layers_(layers), family_(family), settings_(settings) {}

    /// `memory` is the encoder's result, or noValue.
    ValueId addStack(ValueId data, const Stack& stack, ValueId memory, bool isCached);
    /// Leaves the data as it is if the slot is empty.
    ValueId norm(ValueId data, const Slots& slots, std::string_view slot);
    ValueId activation(ValueId data, bool isGated = false);

    std::uint64_t cachedPerToken() const { return cachedPerToken_; }

private:
    ValueId addBlock(ValueId data, const Slots& slots, ValueId memory, bool isCached);
    /// With its norms, and the sum around it.
    ValueId residual(ValueId data, const Slots& slots, const std::string& part,
                     const std::function<ValueId(ValueId)>& inner);
    ValueId linear(ValueId data, const Slots& slots, const std::string& slot);
    std::int64_t outputsOf(const Slots& slots, const std::string& slot, bool ofInputs = false) const;
    ValueId attention(ValueId data, ValueId memory, const Slots& slots, const std::string& part, bool isCached);
    ValueId feedForward(ValueId data, const Slots& slots);
    ValueId perceptron(ValueId data, const Slots& slots, const std::string& ending);
    ValueId experts(ValueId data, const Slots& slots);

    LayerWriter& layers_;
    const Family& family_;
    const Settings& settings_;
    std::uint64_t cachedPerToken_ = 0;
};

/// Throws Unsure if it is empty.
const Slot& slotIn(const Slots& slots, std::string_view name);

}  // namespace netloupe::architecture
