#include "core/analysis/diff/header_changes.h"

#include <map>

#include "core/analysis/diff/change.h"
#include "core/tensor/value_text.h"

namespace netloupe {
namespace {

std::map<std::string, std::string> headerOf(const Model& model) {
    std::map<std::string, std::string> facts{{"format", model.formatName + ' ' + model.formatVersion},
                                             {"producer", model.producer},
                                             {"description", model.description}};
    for (const OperatorSet& set : model.operatorSets) {
        facts["operator set " + set.domain] = std::to_string(set.version);
    }
    for (const Attributes* attributes : {&model.properties, &model.metadata}) {
        for (const Attribute& attribute : *attributes) {
            facts[attribute.name] = attributeText(model, attribute.value, 64);
        }
    }
    return facts;
}

}  // namespace

std::vector<std::string> headerChanges(const Model& first, const Model& second) {
    std::map<std::string, std::string> before = headerOf(first);
    std::map<std::string, std::string> after = headerOf(second);
    for (const auto& entry : after) {
        before.try_emplace(entry.first);
    }
    std::vector<std::string> lines;
    for (const auto& [key, text] : before) {
        if (text != after[key]) {
            lines.push_back(
                beforeAndAfter(key, text.empty() ? "not set" : text, after[key].empty() ? "not set" : after[key]));
        }
    }
    return lines;
}

}  // namespace netloupe
