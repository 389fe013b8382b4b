#pragma once

#include <string_view>

namespace google::protobuf {
class Message;
}

namespace netloupe {

/// Parse protobuf's text format and its JSON form. Unknown fields are passed over; faults throw FormatError.
void parseProtobufText(std::string_view text, google::protobuf::Message& message);
void parseProtobufJson(std::string_view text, google::protobuf::Message& message);

}  // namespace netloupe
