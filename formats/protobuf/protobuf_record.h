#pragma once

#include "core/model/attribute.h"

namespace google::protobuf {
class Message;
}

namespace netloupe {

/// The integer, string and message fields that are set, for records that need no code of their own.
Attributes recordOf(const google::protobuf::Message& message);

}  // namespace netloupe
