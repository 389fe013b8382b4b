#include "formats/abilities.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/registry.h"

namespace netloupe {

bool canExtractFrom(const Model& model) {
    const Format* format = formatWithId(model.format);
    return format != nullptr && format->extraction != nullptr;
}

const Extraction& extractionFor(const Model& model) {
    if (!canExtractFrom(model)) {
        throw Error(fmt::format("parts can be extracted only from {} models, and this is {}",
                                namesOfExtractableFormats(), model.formatName));
    }
    return *formatWithId(model.format)->extraction;
}

std::string namesOfExtractableFormats() {
    std::vector<std::string_view> names;
    for (const Format& format : allFormats()) {
        if (format.extraction != nullptr) {
            names.push_back(format.name);
        }
    }
    return fmt::to_string(fmt::join(names, " or "));
}

const TensorWriter& tensorWriter() {
    const auto writesTensors = [](const Format& format) { return format.tensorWriter != nullptr; };
    return *std::ranges::find_if(allFormats(), writesTensors)->tensorWriter;
}

}  // namespace netloupe
