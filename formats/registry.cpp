#include "formats/registry.h"

#include <algorithm>
#include <array>

#include "formats/onnx/onnx_format.h"

namespace netloupe {

std::span<const Format> allFormats() {
    static const std::array formats{
        onnx::format(),
    };
    return formats;
}

const Format* formatWithId(std::string_view id) {
    const std::span<const Format> formats = allFormats();
    const auto found = std::ranges::find(formats, id, &Format::id);
    return found == formats.end() ? nullptr : &*found;
}

}  // namespace netloupe
