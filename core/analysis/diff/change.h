#pragma once

#include <array>

#include "core/model/model.h"

namespace netloupe {

/// A node, or a value that is an input, an output or a weight of no node, that differs between two models.
struct Change {
    /// In the first model and in the second. What was added lacks the first, and what was removed the second.
    std::array<std::optional<Place>, 2> places;
    /// Of "type", "attributes", "inputs", "outputs", "dtypes", "shapes" and "weights".
    std::vector<std::string_view> what;
    /// For people, such as "strides: [1, 1] → [2, 2]".
    std::vector<std::string> details;

    std::size_t side() const { return places[1] ? 1 : 0; }
    const Place& place() const { return *places[side()]; }
    /// "added", "removed" or "changed".
    std::string_view verb() const;

    /// Adds to `what`, and to `details` unless there are many.
    void note(std::string_view aspect, const std::string& detail);
    /// A symbol is a name, so only its being one counts. What one file leaves unsaid is no difference.
    void noteTypes(const std::string& label, const ValueType& one, const ValueType& other);
};

/// As "label: before → after", with each part shortened so that they still differ.
std::string beforeAndAfter(std::string_view label, std::string_view before, std::string_view after);

}  // namespace netloupe
