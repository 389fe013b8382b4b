#pragma once

#include "formats/flat/flat_schema.h"
#include "resources/embedded.h"

namespace netloupe::mnn {

inline const FlatSchema& schema() {
    static const FlatSchema instance(embedded::formatFile("mnn/mnn.bfbs"));
    return instance;
}

}  // namespace netloupe::mnn
