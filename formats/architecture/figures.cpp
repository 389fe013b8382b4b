#include "formats/architecture/figures.h"

#include <set>

#include <re2/re2.h>

#include "core/model/unpacked_tensor.h"
#include "core/text/display_text.h"
#include "formats/architecture/layer_writer.h"

namespace netloupe::architecture {
namespace {

/// Tables that the code works out, and the copies that older files keep of a tied matrix.
bool isNoParameter(const Value& value, bool isPlaced) {
    static const RE2 buffers(
        R"((inv_freq|masked_bias|position_ids|\.attn\.bias|rope_freqs\.weight|rope_factors_\w+\.weight)$)");
    static const RE2 copies(
        R"((embed_tokens\.weight|decoder\.bias|predictions\.bias|EncDecAttention\.relative_attention_bias\.weight)$)");
    return value.details->isScale || RE2::PartialMatch(value.name, buffers) ||
           (!isPlaced && RE2::PartialMatch(value.name, copies));
}

std::string storageOf(const Value& weight) {
    const Tensor& real = unpackedTensorOf(weight);
    return real.encoding.empty() ? std::string(weight.tensor->dtype.name()) : real.encoding;
}

void tallyMatrices(std::map<std::string_view, Tally>& byRole, const Graph& weights, const Slots& slots) {
    for (const auto& [role, slot] : slots) {
        if (!slot.weights.empty() && unpackedTensorOf(weights[slot.weights[0]]).shape.size() > 1) {
            ++byRole[role][storageOf(weights[slot.weights[0]])];
        }
    }
}

}  // namespace

Architecture countArchitecture(const Graph& weights, const Graph& drawn, const std::vector<bool>& placed) {
    Architecture facts;
    std::set<const Tensor*> seen;
    for (std::size_t index = 0; index < weights.values.size(); ++index) {
        const Value& value = weights.values[index];
        if (!placed[index]) {
            facts.unplaced.push_back(idAt<ValueId>(index));
        }
        if (value.tensor && seen.insert(value.tensor.get()).second) {
            const bool counts = !isNoParameter(value, placed[index]);
            facts.parameters += counts ? unpackedTensorOf(value).elementCount() : 0;
            facts.storedBytes += counts || value.details->isScale ? value.tensor->storedBytes : 0;
        }
    }
    facts.activeParameters = facts.parameters;
    for (const Node& node : drawn.nodes) {
        const auto idle = static_cast<std::uint64_t>(integerAttribute(node.attributes, "experts", 0) -
                                                     integerAttribute(node.attributes, "for_each_token", 0));
        facts.activeParameters -= idle * integerAttribute(node.attributes, "weights_of_each", 0);
    }
    return facts;
}

Attributes describeArchitecture(const Graph& weights, const Settings& settings, const SortedTensors& tensors,
                                const Architecture& facts) {
    std::map<std::string_view, Tally> byRole;
    for (const Stack* stack : {&tensors.encoder, &tensors.main}) {
        tallyMatrices(byRole, weights, stack->outside);
        for (const auto& block : stack->blocks) {
            tallyMatrices(byRole, weights, block.second);
        }
    }
    Attributes storage;
    for (const auto& [role, tally] : byRole) {
        storage.push_back({std::string(role), {EnumName{tallyText(tally)}}});
    }
    Attributes described{{"family", {settings.family}}, {"stored as", {std::move(storage)}}};
    AttributeList unplaced;
    for (const ValueId value : facts.unplaced) {
        unplaced.push_back({weights[value].name});
    }
    if (!unplaced.empty()) {
        described.push_back({"unplaced", {std::move(unplaced)}});
    }
    return described;
}

}  // namespace netloupe::architecture
