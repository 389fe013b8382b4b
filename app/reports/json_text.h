#pragma once

#include <ostream>

#include <nlohmann/json.hpp>

#include "core/model/ids.h"
#include "core/tensor/elements.h"

namespace netloupe {

using Json = nlohmann::ordered_json;

/// The value of the "schema" key in all JSON that the program writes.
inline constexpr int jsonSchema = 1;

/// Integers beyond 2^53, NaN and infinities become strings, since JSON's readers cannot hold them as numbers.
Json toJson(const Scalar& scalar);

/// One line. Invalid UTF-8 becomes U+FFFD.
void writeJson(std::ostream& out, const Json& json);

/// Leaves the key out if the value is empty, false or null.
void putIfSet(Json& object, const char* key, Json value);

Json placeToJson(const Place& place);

/// Null for noNode and noValue.
template <class Ids>
Json idsToJson(const Ids& ids) {
    Json list = Json::array();
    for (const auto id : ids) {
        list.push_back(indexOf(id) == UINT32_MAX ? Json() : Json(indexOf(id)));
    }
    return list;
}

}  // namespace netloupe
