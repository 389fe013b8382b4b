#include "formats/text/settings.h"

#include <algorithm>

#include "core/model/errors.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"

namespace netloupe {
namespace {

constexpr std::string_view spaces = " \t\r\n";

AttributeValue singleSetting(std::string_view text) {
    if (const std::optional<std::int64_t> whole = parseNumber<std::int64_t>(text)) {
        return {*whole};
    }
    if (const std::optional<double> real = parseNumber<double>(text)) {
        return {*real};
    }
    if (text == "true" || text == "True" || text == "false" || text == "False") {
        return {text.size() == 4};
    }
    return text == "None" ? AttributeValue() : AttributeValue{std::string(text)};
}

}  // namespace

AttributeValue settingFromText(std::string_view text) {
    text = withoutOuterSpace(text);
    const bool isBracketed =
        (text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'));
    if (!isBracketed && text.find(',') == std::string_view::npos) {
        return singleSetting(text);
    }
    std::vector<std::int64_t> integers;
    std::vector<float> reals;
    for (const std::string_view item : split(isBracketed ? text.substr(1, text.size() - 2) : text, ',')) {
        const std::string_view number = withoutOuterSpace(item);
        if (const std::optional<std::int64_t> whole = parseNumber<std::int64_t>(number)) {
            integers.push_back(*whole);
        }
        if (const std::optional<float> real = parseNumber<float>(number)) {
            reals.push_back(*real);
        } else if (!number.empty()) {
            return {std::string(text)};
        }
    }
    return integers.size() == reals.size() ? AttributeValue{std::move(integers)} : AttributeValue{std::move(reals)};
}

std::string_view withoutOuterSpace(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

std::vector<std::string_view> wordsOf(std::string_view line) {
    std::vector<std::string_view> words;
    for (line = withoutOuterSpace(line); !line.empty(); line = withoutOuterSpace(line.substr(words.back().size()))) {
        words.push_back(line.substr(0, line.find_first_of(spaces)));
    }
    return words;
}

std::string textOfFile(const ByteRange& file) {
    constexpr std::uint64_t mostBytes = 256U << 20U;
    if (file.size() > mostBytes) {
        throw Error("the text is larger than " + byteSize(mostBytes) + ", which is the limit");
    }
    return file.from(file.head(3).size() - withoutByteOrderMark(file.head(3)).size()).readAll();
}

}  // namespace netloupe
