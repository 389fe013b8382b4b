#include "formats/pytorch/records.h"

namespace netloupe::pytorch {

Records::Records(const Probe& probe) : files_(probe.entries()) {
    for (const std::string& name : files_.names()) {
        storedNames_.emplace(probe.isFolder() ? name : name.substr(name.find('/') + 1), name);
    }
}

std::vector<std::string> Records::namesStartingWith(std::string_view prefix) const {
    std::vector<std::string> names;
    for (const auto& [name, stored] : storedNames_) {
        if (name.starts_with(prefix)) {
            names.push_back(name);
        }
    }
    return names;
}

}  // namespace netloupe::pytorch
