#pragma once

#include "formats/flat/flat_schema.h"
#include "formats/operators/operator_table.h"
#include "formats/protobuf/proto_record.h"
#include "resources/embedded.h"

namespace netloupe::executorch {

inline const FlatSchema& schema() {
    static const FlatSchema instance(embedded::formatFile("executorch/executorch.bfbs"));
    return instance;
}

inline const FlatSchema& xnnpackSchema() {
    static const FlatSchema instance(embedded::formatFile("executorch/xnnpack.bfbs"));
    return instance;
}

/// Of the instructions that call no kernel, and of XNNPACK. Kernels are in PyTorch's table.
inline const OperatorTable& operators() {
    static const OperatorTable table(embedded::formatFile("executorch/operators.tsv"),
                                     embedded::formatFile("executorch/operators.rules"));
    return table;
}

}  // namespace netloupe::executorch
