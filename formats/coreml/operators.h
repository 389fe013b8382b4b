#pragma once

#include "formats/operators/operator_table.h"
#include "resources/embedded.h"

namespace netloupe::coreml {

/// The layers of neural networks, and the kinds of model that can be a stage of a pipeline.
inline const OperatorTable& networkOperators() {
    static const OperatorTable table(embedded::formatFile("coreml/operators.tsv"),
                                     embedded::formatFile("coreml/operators.rules"));
    return table;
}

inline const OperatorTable& programOperators() {
    static const OperatorTable table(embedded::formatFile("coreml/program_operators.tsv"),
                                     embedded::formatFile("coreml/program_operators.rules"));
    return table;
}

}  // namespace netloupe::coreml
