#pragma once

#include <initializer_list>
#include <string_view>

#include "formats/flat/flat_attributes.h"

namespace netloupe {

/// The fields that a table holds and that differ from their defaults, apart from those that its reader shows in
/// another form. Nothing is then lost when a schema gains a field.
Attributes storedFieldsOf(const FlatTable& table, std::initializer_list<std::string_view> shownOtherwise);

/// Adds them to the metadata of a node's or value's details, which stay unset if there are none.
template <class Details>
void addStoredFields(Details& details, const FlatTable& table, std::initializer_list<std::string_view> shownOtherwise) {
    for (Attribute& field : storedFieldsOf(table, shownOtherwise)) {
        details.edit().metadata.push_back(std::move(field));
    }
}

}  // namespace netloupe
