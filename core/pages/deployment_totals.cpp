#include "core/pages/deployment_totals.h"

#include <fmt/format.h>

#include "core/deployment/learned_parameters.h"
#include "core/deployment/macs_formula.h"
#include "core/pages/deployment_listings.h"
#include "core/text/plain_text.h"

namespace netloupe {

DeploymentTotals::DeploymentTotals(const Findings& findings, std::optional<GraphId> only, const Progress& progress)
    : learnedParameters(only ? std::nullopt : netloupe::learnedParameters(findings, progress)),
      memory(liveMemoryOf(findings, only.value_or(mainGraph), progress)) {
    const Model& model = *findings.model;
    if (model.architecture && only.value_or(model.architecture->graph) == model.architecture->graph) {
        architecture = &*model.architecture;
        const Graph& graph = model[architecture->graph];
        const std::optional<Shape>& given = findings.shapes->typeOf(graph[graph.inputs.back()]).shape;
        cachedTokens =
            given && given->size() == 2 && given->back().isNumber() ? given->back().size : architecture->context;
        const bool fits =
            architecture->cachedPerToken > 0 && cachedTokens <= UINT64_MAX / 2 / architecture->cachedPerToken;
        cacheBytes = fits ? 2 * architecture->cachedPerToken * cachedTokens : 0;
        learnedParameters = architecture->parameters;
    }
    if (!memory.steps.empty()) {
        macsFormula = netloupe::macsFormula(*findings.shapes, memory.graph);
    }
}

double DeploymentTotals::bitsPerWeight() const {
    return 8.0 * static_cast<double>(architecture->storedBytes) /
           static_cast<double>(std::max<std::uint64_t>(architecture->parameters, 1));
}

LabelledTexts DeploymentTotals::texts() const {
    LabelledTexts texts;
    if (macsFormula && !parseNumber<std::uint64_t>(*macsFormula)) {
        texts.emplace_back("MACs formula", *macsFormula);
    }
    if (!memory.steps.empty()) {
        texts.emplace_back("peak memory", peakText(memory));
    }
    if (learnedParameters) {
        texts.emplace_back("learned", counted(*learnedParameters, "parameter"));
    }
    if (architecture != nullptr) {
        texts.emplace_back("active", groupedDigits(architecture->activeParameters) + " for each token");
        texts.emplace_back("bits", fmt::format("{:.2f} for each weight", bitsPerWeight()));
    }
    if (cacheBytes > 0) {
        texts.emplace_back("KV cache",
                           fmt::format("{} for {}, at 16 bits", byteSize(cacheBytes), counted(cachedTokens, "token")));
    }
    return texts;
}

}  // namespace netloupe
