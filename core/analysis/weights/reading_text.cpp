#include "core/analysis/weights/reading_text.h"

#include <vector>

#include "core/model/errors.h"
#include "core/model/titles.h"
#include "core/tensor/quantization_text.h"
#include "core/text/display_text.h"

namespace netloupe {

std::string formulaOf(const LogicalWeight& weight) {
    if (!weight.problem.empty()) {
        return weight.problem;
    }
    try {
        const std::string formula = weight.quantization ? quantizationFormula(*weight.quantization) : "";
        return weight.packing + (weight.packing.empty() || formula.empty() ? "" : "; ") + formula;
    } catch (const Error& error) {
        return error.what();
    }
}

std::string usersText(const Model& model, const Reading& reading) {
    std::vector<std::string> names;
    for (const Place& user : reading.users) {
        const Graph& graph = model[user.graph];
        names.push_back(user.node != noNode ? nodeOrResultTitle(graph, user.node) : valueTitle(graph, user.value));
    }
    return listedNames(names);
}

}  // namespace netloupe
