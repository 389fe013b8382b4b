#pragma once

#include <functional>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/model/source.h"

namespace netloupe {

using JsonValue = nlohmann::json;

/// Parses `text` and hands it to `use`, in which a missing key or a wrong type becomes a FormatError too. Copying a
/// value recurses as deep as the file says, so take references.
void readJson(const ByteRange& text, const std::function<void(const JsonValue&)>& use);

/// Null if it is absent.
const JsonValue& memberOf(const JsonValue& object, const std::string& key);

/// These throw FormatError for any other number, which the library would silently round or overflow.
std::int64_t integerIn(const JsonValue& value);
std::vector<std::int64_t> integersIn(const JsonValue& list);

}  // namespace netloupe
