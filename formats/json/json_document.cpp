#include "formats/json/json_document.h"

#include <algorithm>

#include "core/model/errors.h"
#include "formats/json/json_fault.h"

namespace netloupe {

void readJson(const ByteRange& text, const std::function<void(const JsonValue&)>& use) {
    constexpr std::uint64_t longestText = 1U << 27U;
    constexpr std::ptrdiff_t mostJsonValues = 10'000'000;
    if (text.size() > longestText) {
        throw FormatError(text.offset(), "its JSON text is larger than 128 MiB");
    }
    const std::string whole = text.readAll();
    if (std::ranges::count_if(whole, [](char mark) { return mark == '[' || mark == '{' || mark == ','; }) >
        mostJsonValues) {
        throw FormatError(text.offset(), "its JSON text has more than ten million values");
    }
    try {
        use(JsonValue::parse(whole));
    } catch (const JsonValue::parse_error& error) {
        throw FormatError(text.offset() + std::min(error.byte - 1, whole.size()), jsonFaultText(error));
    } catch (const JsonValue::exception& error) {
        throw FormatError(text.offset(), "in its JSON text, " + jsonFaultText(error));
    }
}

const JsonValue& memberOf(const JsonValue& object, const std::string& key) {
    static const JsonValue absent;
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

std::int64_t integerIn(const JsonValue& value) {
    if (value.is_number_float() || (value.is_number_unsigned() && value.get<std::uint64_t>() > INT64_MAX)) {
        throw FormatError("it has " + value.dump() + " in place of a whole number below 2^63");
    }
    return value.get<std::int64_t>();
}

std::vector<std::int64_t> integersIn(const JsonValue& list) {
    std::vector<std::int64_t> numbers;
    std::ranges::transform(list.get_ref<const JsonValue::array_t&>(), std::back_inserter(numbers), integerIn);
    return numbers;
}

}  // namespace netloupe
