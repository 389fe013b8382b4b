#include "app/reports/json_text.h"

#include <cmath>
#include <utility>

#include "core/model/attribute.h"
#include "core/model/overloaded.h"
#include "core/text/plain_text.h"

namespace netloupe {
namespace {

constexpr std::int64_t largestExactInteger = std::int64_t{1} << 53U;

template <class Float>
Json floatToJson(Float number) {
    if (std::isnan(number)) {
        return "nan";
    }
    if (std::isinf(number)) {
        return number > 0 ? "inf" : "-inf";
    }
    // By way of its shortest text, a float's 0.1 stays 0.1.
    return parseNumber<double>(scalarText(number)).value_or(number);
}

std::string compactText(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void writeObject(std::ostream& out, const Json& object, const JsonWriters& longValues) {
    const char* separator = "";
    out << '{';
    for (const auto& [key, value] : object.items()) {
        out << std::exchange(separator, ",") << compactText(key) << ':';
        if (const auto writer = longValues.find(key); writer != longValues.end()) {
            writer->second(out);
        } else {
            out << compactText(value);
        }
    }
    out << '}';
}

bool isSet(const Json& value) {
    if (value.is_string()) {
        return !value.get_ref<const std::string&>().empty();
    }
    return value.is_boolean() ? value.get<bool>() : !value.empty();
}

}  // namespace

Json toJson(const Scalar& scalar) {
    return std::visit(Overloaded{
                          [](std::int64_t number) {
                              return number < -largestExactInteger || number > largestExactInteger
                                         ? Json(std::to_string(number))
                                         : Json(number);
                          },
                          [](std::uint64_t number) {
                              return number > largestExactInteger ? Json(std::to_string(number)) : Json(number);
                          },
                          [](float number) { return floatToJson(number); },
                          [](double number) { return floatToJson(number); },
                          []<class T>(const std::complex<T>& number) {
                              return Json::array({floatToJson(number.real()), floatToJson(number.imag())});
                          },
                          [](const auto& other) { return Json(other); },
                      },
                      scalar);
}

void writeJson(std::ostream& out, const Json& json) {
    out << compactText(json) << '\n';
}

void writeJson(std::ostream& out, const Json& object, const JsonWriters& longValues) {
    writeObject(out, object, longValues);
    out << '\n';
}

JsonWriter objectWriter(Json object, JsonWriters longValues) {
    return [object = std::move(object), longValues = std::move(longValues)](std::ostream& out) {
        writeObject(out, object, longValues);
    };
}

JsonWriter listWriter(std::size_t count, std::function<void(std::ostream&, std::size_t)> writeItem) {
    return [count, writeItem = std::move(writeItem)](std::ostream& out) {
        out << '[';
        // Nothing more is worked out for a stream that has failed.
        for (std::size_t index = 0; index < count && out; ++index) {
            out << (index > 0 ? "," : "");
            writeItem(out, index);
        }
        out << ']';
    };
}

JsonWriter listWriter(std::size_t count, std::function<Json(std::size_t)> itemAt) {
    return listWriter(count, [itemAt = std::move(itemAt)](std::ostream& out, std::size_t index) {
        out << compactText(itemAt(index));
    });
}

void putIfSet(Json& object, const char* key, Json value) {
    if (isSet(value)) {
        object[key] = std::move(value);
    }
}

Json placeToJson(const Place& place) {
    Json json{{"graph", indexOf(place.graph)}};
    putIfSet(json, "node", place.node != noNode ? Json(indexOf(place.node)) : Json());
    putIfSet(json, "value", place.value != noValue ? Json(indexOf(place.value)) : Json());
    return json;
}

}  // namespace netloupe
