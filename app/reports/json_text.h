#pragma once

#include <functional>
#include <map>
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

/// Writes a long value a part at a time, so that it need never be whole in memory.
using JsonWriter = std::function<void(std::ostream&)>;
/// By key: each writes the value of that key, in the place that the key has in the object. Writers of absent keys are
/// not called.
using JsonWriters = std::map<std::string, JsonWriter>;

/// As above, for an object with long values.
void writeJson(std::ostream& out, const Json& object, const JsonWriters& longValues);
JsonWriter objectWriter(Json object, JsonWriters longValues);
JsonWriter listWriter(std::size_t count, std::function<void(std::ostream&, std::size_t)> writeItem);
JsonWriter listWriter(std::size_t count, std::function<Json(std::size_t)> itemAt);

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
