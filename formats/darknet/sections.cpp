#include "formats/darknet/sections.h"

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/model/limits.h"
#include "core/text/plain_text.h"
#include "formats/text/settings.h"

namespace netloupe::darknet {

std::vector<std::int64_t> Section::numbers(std::string_view name) const {
    if (const auto* list = findAttributeAs<std::vector<std::int64_t>>(options, name)) {
        return *list;
    }
    return findAttributeAs<std::int64_t>(options, name) != nullptr ? std::vector{number(name, 0)}
                                                                   : std::vector<std::int64_t>();
}

std::vector<Section> readSections(const ByteRange& file) {
    const std::string text = textOfFile(file);
    std::vector<Section> sections;
    std::size_t number = 0;
    for (const std::string_view whole : split(text, '\n')) {
        const std::string_view line = withoutOuterSpace(whole.substr(0, whole.find_first_of("#;")));
        const std::size_t equals = line.find('=');
        ++number;
        if (line.starts_with('[') && line.ends_with(']')) {
            checkNodeCount(sections.size());
            sections.push_back({std::string(withoutOuterSpace(line.substr(1, line.size() - 2)))});
        } else if (equals != std::string_view::npos && !sections.empty()) {
            sections.back().options.push_back(
                {std::string(withoutOuterSpace(line.substr(0, equals))), settingFromText(line.substr(equals + 1))});
        } else if (line.starts_with('[') || (sections.empty() && !line.empty())) {
            // Darknet passes over any other line that it cannot read.
            throw FormatError(whole.data() - text.data(), fmt::format("line {} is no heading of a section", number));
        }
    }
    return sections;
}

}  // namespace netloupe::darknet
