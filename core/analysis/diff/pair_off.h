#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

namespace netloupe {

/// Pairs the items of two lists that have equal keys, in order, and takes them from the lists. An empty key pairs with
/// nothing.
template <class Id, class KeyOf>
void pairOff(std::array<std::vector<Id>, 2>& lists, std::vector<std::array<Id, 2>>& pairs, KeyOf keyOf) {
    std::multimap<std::string, std::size_t> waiting;
    for (std::size_t i = 0; !lists[0].empty() && i < lists[1].size(); ++i) {
        waiting.emplace(keyOf(1, lists[1][i]), i);
    }
    waiting.erase("");
    std::vector<bool> isTaken(lists[1].size());
    std::erase_if(lists[0], [&](Id item) {
        const std::string key = waiting.empty() ? "" : keyOf(0, item);
        const auto found = waiting.lower_bound(key);
        if (found == waiting.end() || found->first != key) {
            return false;
        }
        pairs.push_back({item, lists[1][found->second]});
        isTaken[found->second] = true;
        waiting.erase(found);
        return true;
    });
    std::size_t position = 0;
    std::erase_if(lists[1], [&](Id) { return isTaken[position++]; });
}

}  // namespace netloupe
