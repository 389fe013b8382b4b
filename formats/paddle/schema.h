#pragma once

#include "formats/flat/flat_schema.h"
#include "formats/protobuf/proto_schema.h"
#include "resources/embedded.h"

namespace netloupe::paddle {

inline const ProtoSchema& schema() {
    static const ProtoSchema instance(embedded::formatFile("paddle/paddle.desc"));
    return instance;
}

inline const FlatSchema& liteSchema() {
    static const FlatSchema instance(embedded::formatFile("paddle/paddle_lite.bfbs"));
    return instance;
}

}  // namespace netloupe::paddle
