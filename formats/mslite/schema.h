#pragma once

#include "formats/flat/flat_schema.h"
#include "resources/embedded.h"

namespace netloupe::mslite {

inline const FlatSchema& schema() {
    static const FlatSchema instance(embedded::formatFile("mslite/mslite.bfbs"));
    return instance;
}

}  // namespace netloupe::mslite
