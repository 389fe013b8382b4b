#include "formats/flat/stored_fields.h"

#include <algorithm>

namespace netloupe {

Attributes storedFieldsOf(const FlatTable& table, std::initializer_list<std::string_view> shownOtherwise) {
    const auto isWanted = [&](const FlatField& field) {
        return table.has(field) && std::ranges::count(shownOtherwise, field.name) == 0;
    };
    // Most tables have none, and walking them would use up the buffer's allowance.
    if (std::ranges::none_of(table.type().fields, isWanted)) {
        return {};
    }
    Attributes fields =
        attributesOf(table, [&](const FlatVisit& visit) { return visit.prefix.empty() && !isWanted(visit.field); });
    std::erase_if(fields, [](const Attribute& field) { return field.isDefault; });
    return fields;
}

}  // namespace netloupe
