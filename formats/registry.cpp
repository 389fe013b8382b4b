#include "formats/registry.h"

#include <algorithm>

namespace netloupe {

const Format* formatWithId(std::string_view id) {
    const std::span<const Format> formats = allFormats();
    const auto found = std::ranges::find(formats, id, &Format::id);
    return found == formats.end() ? nullptr : &*found;
}

}  // namespace netloupe
