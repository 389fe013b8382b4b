#include "app/reports/json_text.h"

#include <cmath>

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
    out << json.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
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
