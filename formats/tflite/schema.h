#pragma once

#include "formats/flat/flat_schema.h"
#include "resources/embedded.h"

namespace netloupe::tflite {

inline const FlatSchema& schema() {
    static const FlatSchema instance(embedded::formatFile("tflite/tflite.bfbs"));
    return instance;
}

}  // namespace netloupe::tflite
