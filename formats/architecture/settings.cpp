#include "formats/architecture/settings.h"

#include <algorithm>

#include "core/model/errors.h"
#include "formats/json/json_attributes.h"
#include "formats/json/json_document.h"

namespace netloupe::architecture {
namespace {

/// The first of those that is a plausible count.
std::int64_t countIn(const Attributes& attributes, std::initializer_list<std::string> names) {
    for (const std::string& name : names) {
        const auto* large = findAttributeAs<std::uint64_t>(attributes, name);
        const std::int64_t count =
            large != nullptr ? static_cast<std::int64_t>(*large) : integerAttribute(attributes, name, 0);
        if (count > 0 && count <= INT32_MAX) {
            return count;
        }
    }
    return 0;
}

std::string textIn(const Attributes& attributes, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        if (const auto* text = findAttributeAs<std::string>(attributes, name)) {
            return *text;
        }
    }
    return {};
}

}  // namespace

Settings settingsOfGguf(const Attributes& metadata) {
    const std::string family = textIn(metadata, {"general.architecture"});
    const auto count = [&](const char* key) { return countIn(metadata, {family + '.' + key}); };
    return {family,
            count("block_count"),
            count("attention.head_count"),
            count("attention.head_count_kv"),
            count("context_length"),
            count("expert_count"),
            count("expert_used_count"),
            {},
            true};
}

Settings settingsOfConfig(const Attributes& config) {
    // A model that also sees has the settings of its language model apart.
    const auto* ofText = findAttributeAs<Attributes>(config, "text_config");
    const Attributes& own = ofText != nullptr ? *ofText : config;
    Settings settings{
        textIn(own, {"model_type"}),
        countIn(own, {"num_decoder_layers", "decoder_layers", "num_hidden_layers", "n_layer", "num_layers"}),
        countIn(own, {"num_attention_heads", "n_head", "num_heads", "decoder_attention_heads"}),
        countIn(own, {"num_key_value_heads"}),
        countIn(own, {"max_position_embeddings", "n_positions", "max_target_positions"}),
        countIn(own, {"num_local_experts", "num_experts"}),
        countIn(own, {"num_experts_per_tok"})};
    const std::string activation =
        textIn(own, {"hidden_activation", "hidden_act", "activation_function", "dense_act_fn", "feed_forward_proj"});
    for (const char* known : {"relu", "gelu", "silu"}) {
        if (activation.find(known) != std::string::npos) {
            settings.activation = known;
        }
    }
    return settings;
}

Attributes jsonBeside(const Source& model, const std::string& name) {
    Attributes members;
    try {
        if (std::ranges::count(model.neighbourNames(), name) > 0) {
            readJson(ByteRange(model.openSideFile(name)),
                     [&](const JsonValue& root) { members = attributesFromJson(root); });
        }
    } catch (const Error&) {
        return {};
    }
    return members;
}

}  // namespace netloupe::architecture
