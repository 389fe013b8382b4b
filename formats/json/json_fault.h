#pragma once

#include <exception>

#include "core/text/display_text.h"

namespace netloupe {

/// What an exception of the JSON library says, without the "[json.exception...]" before it.
inline std::string jsonFaultText(const std::exception& error) {
    const std::string_view what = error.what();
    return shortened(what.substr(what.find(']') + 2), 200);
}

}  // namespace netloupe
