#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "core/model/errors.h"
#include "core/model/source.h"

namespace google::protobuf {
class FieldDescriptor;
class Message;
}  // namespace google::protobuf

namespace netloupe {

/// What parseLazily left in the file.
struct SkippedPayloads {
    std::map<std::pair<const google::protobuf::Message*, int>, ByteRange> ranges;
    /// Set if the file ends within a top-level field: how many bytes that field lacks.
    std::optional<std::uint64_t> missingBytes;

    /// Null unless that field of that message was left in the file.
    const ByteRange* find(const google::protobuf::Message& message, int fieldNumber) const;
};

/// Parses `file` into `message`, but steps over large values of the `payloads` fields and notes where they are.
/// Of a truncated file it keeps every record that is whole. Throws FormatError with the offset of a fault.
SkippedPayloads parseLazily(const ByteRange& file, google::protobuf::Message& message,
                            const std::vector<const google::protobuf::FieldDescriptor*>& payloads,
                            const Progress& progress);

}  // namespace netloupe
