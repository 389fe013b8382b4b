#pragma once

#include "core/model/attribute.h"
#include "formats/flat/flat_buffer.h"

namespace netloupe {

/// A field that the walker has reached, whether it is stored or not.
struct FlatVisit {
    const FlatTable& table;
    const FlatField& field;
    /// Such as "convs.0.", for the fields of nested tables.
    const std::string& prefix;
    /// Those of the table so far.
    Attributes& attributes;
};

/// Returns true if it has dealt with the field, as a weight for example.
using FlatHook = std::function<bool(const FlatVisit&)>;

/// Turns any table into attributes: enums by name, defaults filled in and marked, and nested tables as records. A long
/// list of numbers becomes a tensor, which is read only if someone looks.
Attributes attributesOf(const FlatTable& table, const FlatHook& hook = {});

}  // namespace netloupe
