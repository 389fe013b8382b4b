#pragma once

#include "core/model/attribute.h"

namespace netloupe::ncnn {

/// One line of a .param file, in either form.
struct LayerRecord {
    std::string type;
    std::string name;
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    /// By name, with the defaults filled in. Those of PNNX are as it spells them.
    Attributes parameters;
    bool isKnown = true;
};

inline constexpr std::string_view textMagic = "7767517";
inline constexpr std::string_view binaryMagic{"\xdd\x85\x76\x00", 4};

/// These throw FormatError.
std::vector<LayerRecord> readTextLayers(const ByteRange& file);
std::vector<LayerRecord> readBinaryLayers(const ByteRange& file);

}  // namespace netloupe::ncnn
