#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace netloupe {

/// A mistake in a table. Tables are part of the program and tests read them all, so no user meets one.
struct TableError : std::logic_error {
    TableError(std::string_view problem, std::string_view text)
        : std::logic_error(std::string(problem) + " '" + std::string(text) + '\'') {}
};

}  // namespace netloupe
