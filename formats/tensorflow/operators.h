#pragma once

#include "formats/operators/operator_table.h"
#include "resources/embedded.h"

namespace netloupe::tensorflow {

inline const OperatorTable& operators() {
    static const OperatorTable table(embedded::formatFile("tensorflow/operators.tsv"),
                                     embedded::formatFile("tensorflow/operators.rules"));
    return table;
}

}  // namespace netloupe::tensorflow
