#pragma once

#include "formats/operators/operator_table.h"
#include "resources/embedded.h"

namespace netloupe::keras {

inline const OperatorTable& operators() {
    static const OperatorTable table(embedded::formatFile("keras/operators.tsv"),
                                     embedded::formatFile("keras/operators.rules"));
    return table;
}

}  // namespace netloupe::keras
