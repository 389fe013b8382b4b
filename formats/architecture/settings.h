#pragma once

#include "core/model/attribute.h"

namespace netloupe::architecture {

/// What is needed of GGUF's metadata, or of a config.json. A number that they lack is 0.
struct Settings {
    std::string family;
    std::int64_t blocks = 0;
    std::int64_t heads = 0;
    std::int64_t keyHeads = 0;
    std::int64_t context = 0;
    std::int64_t experts = 0;
    std::int64_t expertsPerToken = 0;
    /// "relu", "gelu" or "silu"; empty for the family's usual one.
    std::string activation;
    bool isGguf = false;
};

Settings settingsOfGguf(const Attributes& metadata);
Settings settingsOfConfig(const Attributes& config);

/// The members of a JSON file beside the model. Empty if it is absent or cannot be read, since it is optional.
Attributes jsonBeside(const Source& model, const std::string& name);

}  // namespace netloupe::architecture
