#include "formats/unrecognised.h"

#include <fmt/core.h>

#include "formats/registry.h"

namespace netloupe {

FormatError describeUnrecognised(const ByteRange& file) {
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
