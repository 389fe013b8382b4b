#pragma once

#include <string>
#include <string_view>

namespace netloupe {

/// "layers.0" and "layers.31" give "layers.0 to 31". Either may be such a range itself.
std::string rangeName(std::string_view first, std::string_view last);

/// "ffn" for "ffn (2)", which is a later part of that scope.
std::string_view baseName(std::string_view name);

/// The same for names that differ only in their number, as those of copies do.
std::string stemOf(std::string name);

}  // namespace netloupe
