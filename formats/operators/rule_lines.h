#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace netloupe {

/// An operator as a file of rules names it: "Type", "domain:Type" or "Type@7".
struct OperatorName {
    std::string_view domain;
    std::string_view type;
    std::int64_t since = 0;
};

/// An entry of a `.rules` file. Its rule stays text until a model needs it.
struct RuleLine {
    std::vector<OperatorName> operators;
    /// With the lines that continue it.
    std::string_view rule;
    /// What the last line "words" before it says.
    std::string_view words;
};

/// What the entry "parameters" says. It is the first, if there is one.
std::string_view parameterNamesIn(std::string_view text);

/// Throws TableError.
std::vector<RuleLine> ruleLinesOf(std::string_view text);

}  // namespace netloupe
