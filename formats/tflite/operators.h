#pragma once

#include "formats/operators/operator_table.h"
#include "resources/embedded.h"

namespace netloupe::tflite {

inline const OperatorTable& operatorTable() {
    static const OperatorTable table(embedded::formatFile("tflite/operators.tsv"),
                                     embedded::formatFile("tflite/operators.rules"));
    return table;
}

}  // namespace netloupe::tflite
