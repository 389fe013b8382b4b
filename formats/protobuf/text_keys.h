#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace netloupe {

/// The words of protobuf text or JSON that are followed by a colon or a brace, in lower case without underscores,
/// by their depth in braces.
std::map<int, std::set<std::string>> keysByDepth(std::string_view text, int depth);

}  // namespace netloupe
