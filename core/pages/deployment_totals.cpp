#include "core/pages/deployment_totals.h"

#include "core/deployment/learned_parameters.h"
#include "core/deployment/macs_formula.h"
#include "core/pages/deployment_listings.h"
#include "core/text/plain_text.h"

namespace netloupe {

DeploymentTotals::DeploymentTotals(const Findings& findings, std::optional<GraphId> only, const Progress& progress)
    : learnedParameters(only ? std::nullopt : netloupe::learnedParameters(findings, progress)),
      memory(liveMemoryOf(findings, only.value_or(mainGraph), progress)) {
    if (!memory.steps.empty()) {
        macsFormula = netloupe::macsFormula(*findings.shapes, memory.graph);
    }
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
    return texts;
}

}  // namespace netloupe
