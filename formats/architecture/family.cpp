#include "formats/architecture/family.h"

#include <algorithm>

#include "core/text/plain_text.h"
#include "formats/text/settings.h"
#include "resources/embedded.h"

namespace netloupe::architecture {
namespace {

template <class Choice>
Choice choiceNamed(std::string_view word, std::initializer_list<std::string_view> words) {
    return static_cast<Choice>(std::ranges::find(words, word) - words.begin());
}

/// By name. Those outside the blocks start with a colon.
std::map<std::string, std::string_view> readSlots() {
    std::map<std::string, std::string_view> slots;
    for (const std::string_view line : split(embedded::formatFile("architecture/names.list"), '\n')) {
        const std::vector<std::string_view> words =
            line.starts_with('#') ? std::vector<std::string_view>() : wordsOf(line);
        const bool isOutside = line.starts_with(':');
        for (const std::string_view word : words) {
            slots.emplace((isOutside && word != words[0] ? ":" : "") + std::string(word),
                          words[0].substr(isOutside ? 1 : 0));
        }
    }
    return slots;
}

}  // namespace

std::optional<Family> familyNamed(std::string_view name) {
    for (const std::string_view line : split(embedded::formatFile("architecture/families.list"), '\n')) {
        const std::size_t tab = line.find('\t');
        if (tab == std::string_view::npos || std::ranges::count(wordsOf(line.substr(0, tab)), name) == 0) {
            continue;
        }
        const std::vector<std::string_view> words = wordsOf(line.substr(tab));
        Family family{choiceNamed<Form>(words.at(0), {"decoder", "encoder", "image", "translator", "speech"}),
                      choiceNamed<BlockShape>(words.at(1), {"norm_first", "norm_last", "parallel"}),
                      words.at(2) == "rms",
                      choiceNamed<Positions>(words.at(3), {"rotary", "learned", "relative"}),
                      words.at(4),
                      std::ranges::count(words, "inputs_first") > 0};
        for (const std::string_view word : words) {
            if (const std::size_t equals = word.find('='); equals != std::string_view::npos) {
                family.ownNames[word.substr(0, equals)] = word.substr(equals + 1);
            }
        }
        return family;
    }
    return std::nullopt;
}

std::string_view slotNamed(const Family& family, const std::string& name, bool isInBlock, bool isInDecoder) {
    static const std::map<std::string, std::string_view> slots = readSlots();
    if (const auto own = family.ownNames.find(name); own != family.ownNames.end()) {
        return own->second;
    }
    auto found = isInBlock && isInDecoder ? slots.find("dec:" + name) : slots.end();
    found = found != slots.end() ? found : slots.find(isInBlock ? name : ':' + name);
    return found != slots.end() ? found->second : "";
}

}  // namespace netloupe::architecture
