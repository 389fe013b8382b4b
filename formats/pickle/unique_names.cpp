#include "formats/pickle/unique_names.h"

#include "formats/pickle/object_text.h"

namespace netloupe::pickle {

std::string UniqueNames::nameFor(std::string_view path) {
    constexpr std::size_t longest = 1024;
    constexpr std::size_t alwaysAllowed = 96;
    const bool mayBeLong =
        path.size() > alwaysAllowed && forLongNames_.spend(std::min(path.size(), longest) - alwaysAllowed);
    const std::string wanted = endsOf(path, mayBeLong ? longest : alwaysAllowed);
    const std::hash<std::string> hashOf;
    std::uint32_t& count = counts_[hashOf(wanted)];
    if (++count == 1) {
        return wanted;
    }
    for (;; ++count) {
        std::string numbered = wanted + '#' + std::to_string(count);
        if (counts_.try_emplace(hashOf(numbered), 1).second) {
            return numbered;
        }
    }
}

}  // namespace netloupe::pickle
