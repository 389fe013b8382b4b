#include "formats/unrecognised.h"

#include <fmt/core.h>

#include "formats/registry.h"

namespace netloupe {

FormatError describeUnrecognised(const ByteRange& file) {
    const std::string& name = file.source()->name();
    for (const auto& [ending, modelEnding] : {std::pair<std::string_view, const char*>(".weight", ""),
                                              {".msw", ".ms"},
                                              {".onnx.data", ".onnx"},
                                              {".onnx_data", ".onnx"}}) {
        if (name.ends_with(ending)) {
            return FormatError(
                fmt::format("this seems to hold only the weights of a model; open '{}{}', and keep both in one folder",
                            name.substr(0, name.size() - ending.size()), modelEnding));
        }
    }
    std::string names;
    for (const Format& format : allFormats()) {
        names += fmt::format("{}{}", names.empty() ? "" : ", ", format.name);
    }
    std::string start;
    for (const char byte : file.head(8)) {
        start += fmt::format(" {:02x}", static_cast<unsigned char>(byte));
    }
    return {0, fmt::format("not a model in a format that Netloupe reads ({}); it starts with{}", names, start)};
}

}  // namespace netloupe
