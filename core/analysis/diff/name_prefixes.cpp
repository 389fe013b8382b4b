#include "core/analysis/diff/name_prefixes.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "core/text/plain_text.h"

namespace netloupe {
namespace {

/// The lengths of the prefixes that a name may lose. A number is no part of one, since it tells layers apart.
std::vector<std::size_t> prefixLengthsOf(std::string_view name) {
    constexpr std::size_t mostSteps = 4;
    const std::vector<std::string_view> steps = split(name, '.');
    std::vector<std::size_t> lengths{0};
    for (std::size_t i = 0; i + 1 < steps.size() && i < mostSteps && !parseNumber<int>(steps[i]); ++i) {
        lengths.push_back(lengths.back() + steps[i].size() + 1);
    }
    return lengths;
}

}  // namespace

std::string withoutWrappers(std::string_view name) {
    constexpr std::array wrappers{"module", "_orig_mod", "_fsdp_wrapped_module", "_checkpoint_wrapped_module",
                                  "base_layer"};
    std::string plain;
    for (const std::string_view step : split(name, '.')) {
        if (std::ranges::find(wrappers, step) == wrappers.end()) {
            plain += plain.empty() ? "" : ".";
            plain += step;
        }
    }
    return plain;
}

std::array<std::string, 2> differingPrefixes(const std::array<std::vector<std::string>, 2>& names) {
    // An ending that many names share, such as "weight", says nothing.
    constexpr std::size_t mostSharing = 8;
    std::unordered_map<std::string_view, std::vector<std::string_view>> prefixesByEnding;
    for (const std::string_view name : names[1]) {
        for (const std::size_t length : prefixLengthsOf(name)) {
            prefixesByEnding[name.substr(length)].push_back(name.substr(0, length));
        }
    }
    std::map<std::array<std::string_view, 2>, std::size_t> votes;
    for (const std::string_view name : names[0]) {
        for (const std::size_t length : prefixLengthsOf(name)) {
            const std::vector<std::string_view>& others = prefixesByEnding[name.substr(length)];
            for (std::size_t i = 0; i < others.size() && others.size() <= mostSharing; ++i) {
                ++votes[{name.substr(0, length), others[i]}];
            }
        }
    }
    // Of equally good ones, the shortest come first.
    const auto best = std::ranges::max_element(votes, {}, [](const auto& entry) { return entry.second; });
    if (best == votes.end() || 2 * best->second <= std::min(names[0].size(), names[1].size())) {
        return {};
    }
    return {std::string(best->first[0]), std::string(best->first[1])};
}

}  // namespace netloupe
