#include "app/cli/operands.h"
#include "app/cli/shared_options.h"
#include "app/reports/model_report.h"

namespace netloupe::cli {
namespace {

constexpr Option costsOption{"costs", "node|group|type|layer", "add a table of costs, the dearest first"};

int showInfo(const Invocation& call) {
    const FindingsPtr findings = analyseOperand(call);
    const ModelReport report{findings, chosenGraph(call, *findings->model), call.choiceOf<CostLevel>(costsOption),
                             call.choiceOf<Detail>(detailOption).value_or(Detail::Operators)};
    if (call.has(jsonOption)) {
        writeModelJson(call.out, report);
    } else {
        writeModelText(call.out, report);
    }
    return Done;
}

}  // namespace

Command infoCommand() {
    return {"info",
            "FILE",
            "Describe a model: inputs, outputs, operators, parameters, costs",
            {jsonOption, graphOption, detailOption, inputOption, dimOption, costsOption, profileOption, formatOption},
            showInfo};
}

}  // namespace netloupe::cli
