#include "app/export/json_text.h"

#include <cmath>

#include "core/model/attribute.h"
#include "core/text/plain_text.h"

namespace netloupe {
namespace {

constexpr std::int64_t largestExactInteger = std::int64_t{1} << 53U;

template <class Float>
Json floatToJson(Float number) {
    if (!std::isfinite(number)) {
        return std::isnan(number) ? "nan" : number > 0 ? "inf" : "-inf";
    }
    // By way of its shortest text, a float's 0.1 stays 0.1.
    return parseNumber<double>(scalarText(number)).value_or(number);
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

std::string jsonText(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

void putIfSet(Json& object, const char* key, Json value) {
    const bool unset = value.is_string()    ? value.get_ref<const std::string&>().empty()
                       : value.is_boolean() ? !value.get<bool>()
                                            : value.empty();
    if (!unset) {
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
