#include "app/cli/operands.h"
#include "app/cli/shared_options.h"
#include "app/reports/costs_csv.h"
#include "app/reports/model_report.h"

namespace netloupe::cli {
namespace {

constexpr Option costsOption{"costs", "node|group|type|layer", "add a table of costs, the dearest first"};

constexpr Option csvOption{"csv", "", "print only the table of --costs, as CSV"};
constexpr Option memoryOption{"memory", "", "list the values that are alive at the peak of memory"};

int showInfo(const Invocation& call) {
    if (call.has(csvOption) && (!call.has(costsOption) || call.has(jsonOption))) {
        throw UsageError("--csv goes with --costs, and without --json");
    }
    const FindingsPtr findings = analyseOperand(call);
    const ModelReport report{findings,
                             chosenGraph(call, *findings->model),
                             call.choiceOf<CostLevel>(costsOption),
                             call.choiceOf<Detail>(detailOption).value_or(Detail::Operators),
                             loadAttachments(call, findings->model),
                             call.has(memoryOption)};
    if (call.has(csvOption)) {
        writeCostsCsv(call.out, report.costTable(),
                      totalOf(findings->costs[indexOf(report.graph.value_or(mainGraph))]));
    } else if (call.has(jsonOption)) {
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
            {jsonOption, graphOption, detailOption, inputOption, dimOption, costsOption, csvOption, memoryOption,
             supportedOption, activationsOption, profileOption, formatOption},
            showInfo};
}

}  // namespace netloupe::cli
