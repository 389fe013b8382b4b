#include "app/cli/operands.h"
#include "app/cli/shared_options.h"
#include "app/reports/comparison_report.h"

namespace netloupe::cli {
namespace {

int showDifferences(const Invocation& call) {
    const ModelPtr first = loadOperand(call, 0);
    const Comparison comparison = compareModels(first, loadOperand(call, 1));
    if (call.has(jsonOption)) {
        writeComparisonJson(call.out, comparison);
    } else {
        writeComparisonText(call.out, comparison);
    }
    return comparison.differs() ? Differs : Done;
}

}  // namespace

Command diffCommand() {
    return {"diff",
            "A B",
            "Tell what has changed between two models; the status is 1 if anything has",
            {jsonOption, formatOption},
            showDifferences};
}

}  // namespace netloupe::cli
