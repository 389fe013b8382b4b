#pragma once

#include <string>
#include <unordered_map>

namespace netloupe {

/// Gives a repeated name a number, as in "key (2)", so that nothing is lost where names must differ.
class DistinctNames {
public:
    std::string take(std::string name) {
        while (uses_[name]++ > 0) {
            name += " (" + std::to_string(uses_[name]) + ')';
        }
        return name;
    }

private:
    std::unordered_map<std::string, std::size_t> uses_;
};

}  // namespace netloupe
