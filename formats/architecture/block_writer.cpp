#include "formats/architecture/block_writer.h"

#include <array>

namespace netloupe::architecture {

const Slot& slotIn(const Slots& slots, std::string_view name) {
    const auto found = slots.find(name);
    if (found == slots.end()) {
        throw Unsure();
    }
    return found->second;
}

ValueId BlockWriter::norm(ValueId data, const Slots& slots, std::string_view slot) {
    return slots.contains(slot)
               ? layers_.add(family_.hasRmsNorm ? "RMSNorm" : "LayerNorm", {data}, {}, {&slots.at(slot)})
               : data;
}

ValueId BlockWriter::activation(ValueId data, bool isGated) {
    static const std::map<std::string_view, std::string> types{{"relu", "ReLU"}, {"gelu", "GELU"}, {"silu", "SiLU"}};
    // GGUF does not say, and a family that has ReLU has GELU in its gated models.
    const std::string_view usual = isGated && family_.activation == "relu" ? "gelu" : family_.activation;
    return layers_.add(types.at(settings_.activation.empty() ? usual : settings_.activation), {data});
}

ValueId BlockWriter::linear(ValueId data, const Slots& slots, const std::string& slot) {
    return layers_.linear(data, slotIn(slots, slot), family_.hasInputsFirst && !settings_.isGguf);
}

std::int64_t BlockWriter::outputsOf(const Slots& slots, const std::string& slot, bool ofInputs) const {
    return layers_.shapeOf(slotIn(slots, slot), 2)[(family_.hasInputsFirst && !settings_.isGguf) != ofInputs ? 1 : 0];
}

ValueId BlockWriter::attention(ValueId data, ValueId memory, const Slots& slots, const std::string& part,
                               bool isCached) {
    const std::int64_t width = outputsOf(slots, part + "_output", true);
    const bool isFused = slots.contains(part + "_qkv");
    const std::int64_t keyWidth =
        isFused ? (outputsOf(slots, part + "_qkv") - width) / 2 : outputsOf(slots, part + "_k");
    const std::int64_t headSize = settings_.heads > 0 ? width / settings_.heads : 0;
    if (headSize == 0 || width % headSize != 0 || keyWidth <= 0 || keyWidth % headSize != 0 ||
        (settings_.keyHeads != 0 && settings_.keyHeads != keyWidth / headSize)) {
        throw Unsure();
    }
    std::vector<ValueId> inputs = isFused
                                      ? layers_.split(linear(data, slots, part + "_qkv"), {width, keyWidth, keyWidth})
                                      : std::vector<ValueId>(3);
    constexpr std::array endings{"_q", "_k", "_v"};
    for (std::size_t index = 0; index < endings.size(); ++index) {
        const std::string slot = part + endings.at(index);
        inputs[index] =
            norm(isFused ? inputs[index] : linear(index == 0 ? data : memory, slots, slot), slots, slot + "_norm");
    }
    for (std::size_t index = 0; family_.positions == Positions::Rotary && index < 2; ++index) {
        inputs[index] = layers_.add("RoPE", {inputs[index]});
    }
    if (part == "attn" && slots.contains("attn_rel_b")) {
        inputs.push_back(layers_.add("PositionBias", {data}, {}, {&slots.at("attn_rel_b")}));
    }
    cachedPerToken_ += isCached ? 2 * keyWidth : 0;
    const Attributes sizes{
        {"heads", {settings_.heads}}, {"key_heads", {keyWidth / headSize}}, {"head_size", {headSize}}};
    const bool hasMask = part == "attn" && slots.contains("attn_mask");
    const ValueId mixed = layers_.add("Attention", inputs, sizes,
                                      hasMask ? std::vector{&slots.at("attn_mask")} : std::vector<const Slot*>());
    return linear(mixed, slots, part + "_output");
}

ValueId BlockWriter::perceptron(ValueId data, const Slots& slots, const std::string& ending) {
    const std::int64_t inner = outputsOf(slots, "ffn_down" + ending, true);
    ValueId hidden = noValue;
    if (slots.contains("ffn_gate" + ending)) {
        const ValueId gate = activation(linear(data, slots, "ffn_gate" + ending), true);
        hidden = layers_.add("Mul", {gate, linear(data, slots, "ffn_up" + ending)});
    } else if (outputsOf(slots, "ffn_up" + ending) == 2 * inner) {
        const std::vector<ValueId> halves = layers_.split(linear(data, slots, "ffn_up" + ending), {inner, inner});
        hidden = layers_.add("Mul", {activation(halves[0], true), halves[1]});
    } else {
        hidden = activation(linear(data, slots, "ffn_up" + ending));
    }
    return linear(hidden, slots, "ffn_down" + ending);
}

ValueId BlockWriter::experts(ValueId data, const Slots& slots) {
    const std::int64_t count = outputsOf(slots, "ffn_gate_inp");
    if (count != settings_.experts || settings_.expertsPerToken == 0 || settings_.expertsPerToken > count) {
        throw Unsure();
    }
    ValueId shared = slots.contains("ffn_down_shexp") ? perceptron(data, slots, "_shexp") : noValue;
    const ValueId scores = linear(data, slots, "ffn_gate_inp");
    std::vector<const Slot*> matrices{&slotIn(slots, "ffn_up_exps"), &slotIn(slots, "ffn_down_exps")};
    if (slots.contains("ffn_gate_exps")) {
        matrices.insert(matrices.begin(), &slots.at("ffn_gate_exps"));
    }
    std::int64_t weightsOfOne = 0;
    for (const Slot* slot : matrices) {
        // They are stacked, or each has a tensor.
        const bool isStacked = slot->weights.size() == 1 && count > 1;
        const std::vector<std::int64_t> shape = layers_.shapeOf(*slot, isStacked ? 3 : 2);
        if ((isStacked ? shape[0] : std::ssize(slot->weights)) != count) {
            throw Unsure();
        }
        weightsOfOne += shape.back() * shape[shape.size() - 2];
    }
    const Attributes sizes{
        {"experts", {count}}, {"for_each_token", {settings_.expertsPerToken}}, {"weights_of_each", {weightsOfOne}}};
    const ValueId mixed = layers_.add("Experts", {data, scores}, sizes, matrices);
    if (shared == noValue) {
        return mixed;
    }
    if (slots.contains("ffn_gate_inp_shexp")) {
        const ValueId share = layers_.add(
            "Linear", {data}, {{"inputs", {outputsOf(slots, "ffn_gate_inp", true)}}, {"outputs", {std::int64_t{1}}}},
            {&slots.at("ffn_gate_inp_shexp")});
        shared = layers_.add("Mul", {shared, layers_.add("Sigmoid", {share})});
    }
    return layers_.add("Add", {mixed, shared});
}

ValueId BlockWriter::feedForward(ValueId data, const Slots& slots) {
    return slots.contains("ffn_gate_inp") ? experts(data, slots) : perceptron(data, slots, "");
}

ValueId BlockWriter::residual(ValueId data, const Slots& slots, const std::string& part,
                              const std::function<ValueId(ValueId)>& inner) {
    slotIn(slots, part + "_norm");
    if (family_.block == BlockShape::NormLast) {
        return norm(layers_.add("Add", {inner(data), data}), slots, part + "_norm");
    }
    return layers_.add("Add", {norm(inner(norm(data, slots, part + "_norm")), slots, part + "_post_norm"), data});
}

ValueId BlockWriter::addBlock(ValueId data, const Slots& slots, ValueId memory, bool isCached) {
    if (family_.block == BlockShape::Parallel) {
        const ValueId normed = norm(data, slots, "attn_norm");
        const ValueId attended = attention(normed, normed, slots, "attn", isCached);
        return layers_.add("Add", {layers_.add("Add", {attended, feedForward(normed, slots)}), data});
    }
    data = residual(data, slots, "attn", [&](ValueId own) { return attention(own, own, slots, "attn", isCached); });
    if (memory != noValue) {
        data = residual(data, slots, "cross_attn",
                        [&](ValueId own) { return attention(own, memory, slots, "cross_attn", false); });
    }
    return residual(data, slots, "ffn", [&](ValueId own) { return feedForward(own, slots); });
}

ValueId BlockWriter::addStack(ValueId data, const Stack& stack, ValueId memory, bool isCached) {
    if (stack.blocks.empty() || stack.blocks.rbegin()->first + 1 != std::ssize(stack.blocks)) {
        throw Unsure();
    }
    const std::string outer = layers_.scope;
    for (const auto& [number, slots] : stack.blocks) {
        layers_.scope = (outer.empty() ? "" : outer + '.') + "layers." + std::to_string(number);
        data = addBlock(data, slots, memory, isCached);
    }
    layers_.scope = outer;
    return data;
}

}  // namespace netloupe::architecture
