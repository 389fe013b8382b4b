#include "core/pages/overview.h"

#include <fmt/format.h>

namespace netloupe {

LabelledTexts overviewOf(const Model& model, const Summary& summary) {
    std::string operatorSets;
    for (const OperatorSet& set : model.operatorSets) {
        operatorSets += fmt::format("{}{} {}", operatorSets.empty() ? "" : ", ", set.domain, set.version);
    }
    LabelledTexts facts{
        {"format", model.formatName + (model.formatVersion.empty() ? "" : ", ") + model.formatVersion},
        {"producer", model.producer},
        {"operator sets", operatorSets},
        {"description", model.description},
        {"file size", byteSize(model.fileSize)},
        {"nodes", summary.nodes > 0 ? groupedDigits(summary.nodes) : ""},
        {"parameters", groupedDigits(summary.parameters)},
        {"weights", fmt::format("{} in {}", byteSize(summary.storedBytes), counted(summary.tensors, "tensor"))},
    };
    std::erase_if(facts, [](const auto& fact) { return fact.second.empty(); });
    return facts;
}

}  // namespace netloupe
