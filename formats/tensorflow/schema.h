#pragma once

#include "formats/protobuf/proto_record.h"
#include "resources/embedded.h"

namespace netloupe::tensorflow {

inline const ProtoSchema& schema() {
    static const ProtoSchema instance(embedded::formatFile("tensorflow/tensorflow.desc"));
    return instance;
}

}  // namespace netloupe::tensorflow
