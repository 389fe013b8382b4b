#include "core/analysis/shapes/binding.h"

#include <algorithm>
#include <span>
#include <string>

#include "core/text/plain_text.h"

namespace netloupe::shapes {
namespace {

std::int64_t literalIn(std::string_view text) {
    return parseNumber<std::int64_t>(text).value();
}

Origin parseOrigin(std::string_view text) {
    Origin origin;
    if (const std::size_t bracket = text.find('['); bracket != std::string_view::npos) {
        const std::vector<std::string_view> bounds = split(text.substr(bracket + 1, text.size() - bracket - 2), ':');
        origin.first = bounds[0].empty() ? 0 : literalIn(bounds[0]);
        origin.isOneItem = bounds.size() == 1;
        origin.end = origin.isOneItem || bounds[1].empty() ? std::nullopt : std::optional(literalIn(bounds[1]));
        text = text.substr(0, bracket);
    }
    if (text[0] == '#' || text[0] == '$') {
        origin.kind = text[0] == '#' ? Origin::InputElements : Origin::InputShape;
        origin.number = literalIn(text.substr(1));
    } else if (text[0] == '-' || (text[0] >= '0' && text[0] <= '9')) {
        origin.kind = Origin::Number;
        origin.number = literalIn(text);
    } else {
        origin.kind = text == "?" ? Origin::Unknown : text[0] == '\'' ? Origin::Word : Origin::Attribute;
        origin.name = text.substr(origin.kind == Origin::Word ? 1 : 0);
    }
    return origin;
}

}  // namespace

Binding::Binding(std::string_view line) {
    const std::vector<std::string_view> words = split(line, ' ');
    rule = words.at(0);
    for (const std::string_view word : std::span(words).subspan(1)) {
        const std::size_t equals = word.find('=');
        Alternatives alternatives;
        for (const std::string_view alternative : split(word.substr(equals + 1), '|')) {
            std::ranges::transform(split(alternative, ','), std::back_inserter(alternatives.emplace_back()),
                                   parseOrigin);
        }
        alternatives.resize(std::max<std::size_t>(alternatives.size(), 1));
        arguments.emplace_back(word.substr(0, equals), std::move(alternatives));
    }
}

const Alternatives* Binding::find(std::string_view argument) const {
    const auto found = std::ranges::find(arguments, argument, [](const auto& entry) { return entry.first; });
    return found == arguments.end() ? nullptr : &found->second;
}

}  // namespace netloupe::shapes
