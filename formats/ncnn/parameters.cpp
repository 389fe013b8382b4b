#include "formats/ncnn/parameters.h"

#include <algorithm>

#include "core/text/plain_text.h"
#include "formats/text/settings.h"
#include "resources/embedded.h"

namespace netloupe::ncnn {
namespace {

struct Parameter {
    std::int64_t number = 0;
    std::string_view name;
    std::string_view fallback;
};

struct Layer {
    std::string_view type;
    std::vector<Parameter> parameters;
};

const std::vector<Layer>& allLayers() {
    static const std::vector<Layer> layers = [] {
        std::vector<Layer> all;
        for (const std::string_view line : split(embedded::formatFile("ncnn/layers.list"), '\n')) {
            const std::vector<std::string_view> words = wordsOf(line);
            if (words.empty() || words[0] == "#") {
                continue;
            }
            all.push_back({words[0]});
            for (const std::string_view word : std::span(words).subspan(1)) {
                const std::size_t colon = word.find(':');
                const std::size_t equals = std::min(word.find('='), word.size());
                all.back().parameters.push_back({parseNumber<std::int64_t>(word.substr(0, colon)).value(),
                                                 word.substr(colon + 1, equals - colon - 1),
                                                 word.substr(std::min(equals + 1, word.size()))});
            }
        }
        return all;
    }();
    return layers;
}

std::span<const Parameter> parametersOf(std::string_view type) {
    const auto found = std::ranges::find(allLayers(), type, &Layer::type);
    return found != allLayers().end() ? found->parameters : std::span<const Parameter>();
}

}  // namespace

std::string_view layerNumbered(std::int64_t number) {
    return number >= 0 && number < std::ssize(allLayers()) ? allLayers()[number].type : "";
}

bool isKnownLayer(std::string_view type) {
    return std::ranges::count(allLayers(), type, &Layer::type) > 0;
}

bool holdsReals(std::string_view type, std::int64_t number) {
    return std::ranges::any_of(parametersOf(type), [&](const Parameter& each) {
        return each.number == number && each.fallback.find('.') != std::string_view::npos;
    });
}

Attributes namedParameters(std::string_view type, NumberedParameters stored) {
    Attributes named;
    for (const Parameter& parameter : parametersOf(type)) {
        const std::string name(parameter.name);
        if (const auto given = stored.extract(parameter.number)) {
            named.push_back({name, given.mapped()});
        } else if (const AttributeValue* other = findAttribute(named, parameter.fallback)) {
            named.push_back({name, *other, true});
        } else if (parseNumber<double>(parameter.fallback)) {
            named.push_back({name, settingFromText(parameter.fallback), true});
        }
    }
    for (auto& [number, value] : stored) {
        named.push_back({"parameter " + std::to_string(number), std::move(value)});
    }
    return named;
}

}  // namespace netloupe::ncnn
