#pragma once

#include "core/model/attribute.h"

namespace netloupe::darknet {

struct Section {
    std::string type;
    Attributes options;

    /// Cut to 32 bits, as Darknet's own are.
    std::int64_t number(std::string_view name, std::int64_t absent) const {
        return static_cast<std::int32_t>(integerAttribute(options, name, absent));
    }
    /// One or several.
    std::vector<std::int64_t> numbers(std::string_view name) const;
};

/// Throws FormatError.
std::vector<Section> readSections(const ByteRange& file);

}  // namespace netloupe::darknet
