#pragma once

#include <string_view>

#include "core/model/attribute.h"

namespace google::protobuf {
class Message;
}

namespace netloupe {

/// Skips a byte-order mark and white space.
std::string_view withoutLeadingSpace(std::string_view text);

/// Parse protobuf's text format and its JSON form. Unknown fields are passed over; faults throw FormatError.
void parseProtobufText(std::string_view text, google::protobuf::Message& message);
void parseProtobufJson(std::string_view text, google::protobuf::Message& message);

/// The integer, string and message fields that are set, for records that need no code of their own.
Attributes recordOf(const google::protobuf::Message& message);

}  // namespace netloupe
