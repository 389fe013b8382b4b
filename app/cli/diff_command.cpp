#include <fmt/core.h>

#include "app/cli/operands.h"
#include "app/cli/shared_options.h"
#include "app/reports/comparison_report.h"
#include "core/text/display_text.h"

namespace netloupe::cli {
namespace {

int showDifferences(const Invocation& call) {
    const ModelPtr first = loadOperand(call, 0);
    const ModelPtr second = loadOperand(call, 1);
    std::optional<GraphPair> only;
    if (call.has(graphOption)) {
        only = GraphPair{*chosenGraph(call, *first, 0), *chosenGraph(call, *second, 1)};
    }
    const Comparison comparison = compareModels(first, second, {}, only);
    if (call.has(jsonOption)) {
        writeComparisonJson(call.out, comparison);
    } else {
        writeComparisonText(call.out, comparison);
    }
    if (!comparison.differs() && !comparison.isComplete()) {
        throw Error(fmt::format("cannot tell whether {} and {} differ, since not all of them could be read",
                                printable(call.operand(0)), printable(call.operand(1))));
    }
    return comparison.differs() ? Differs : Done;
}

}  // namespace

Command diffCommand() {
    return {"diff",
            "A B",
            "Tell what has changed between two models; the status is 1 if anything has",
            {jsonOption, graphOption, formatOption},
            showDifferences};
}

}  // namespace netloupe::cli
