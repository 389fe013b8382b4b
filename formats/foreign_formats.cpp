#include "formats/foreign_formats.h"

#include <fmt/format.h>

namespace netloupe {

std::optional<std::string_view> foreignFormatOf(const ByteRange& file) {
    const std::string head = file.head(8);
    if (head.size() == 8 && head.ends_with("PTMF")) {
        return "a PyTorch Mobile model in its FlatBuffers form";
    }
    if (head.starts_with("RKNN")) {
        return "an RKNN model";
    }
    if (head.starts_with("lmgg") || head.starts_with("fmgg") || head.starts_with("tjgg")) {
        return "a GGML file from before GGUF";
    }
    return std::nullopt;
}

std::string notSupported(std::string_view what) {
    return fmt::format("this appears to be {}, which is not supported", what);
}

}  // namespace netloupe
