#include <map>

#include "core/analysis/diff/comparison.h"
#include "core/model/titles.h"

namespace netloupe {

std::vector<ModuleDrift> Comparison::driftByModule() const {
    std::vector<ModuleDrift> modules;
    std::map<std::string, std::size_t> positions;
    for (const WeightDrift& weight : drifts) {
        const std::size_t side = weight.places[0] ? 0 : 1;
        std::string name = valueTitle((*models[side])[weight.places[side]->graph], weight.places[side]->value);
        if (const std::size_t last = name.find_last_of("./"); last != std::string::npos && last > 0) {
            name.resize(last);
        }
        if (const auto [entry, isNew] = positions.try_emplace(name, modules.size()); isNew) {
            modules.push_back({weight, name});
        } else {
            modules[entry->second].drift += weight.drift;
        }
    }
    return modules;
}

}  // namespace netloupe
