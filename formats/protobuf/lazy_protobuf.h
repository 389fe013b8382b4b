#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "core/model/progress.h"
#include "core/model/source.h"

namespace google::protobuf {
class FieldDescriptor;
class Message;
}  // namespace google::protobuf

namespace netloupe {

/// Which fields parseLazily may leave in the file.
struct LazyFields {
    /// Fields of bytes or packed numbers.
    std::vector<const google::protobuf::FieldDescriptor*> payloads;
    /// Repeated records, of which a message can have very many. Read them through a RecordList.
    std::vector<const google::protobuf::FieldDescriptor*> longLists;
    /// Otherwise large fields that the schema lacks are stepped over.
    bool keepsUnknownFields = false;
};

/// Consecutive small records of a long list.
struct RecordRun {
    struct Stretch {
        std::uint64_t start = 0;
        std::uint64_t end = 0;
    };

    ByteRange bytes;
    /// Within `bytes`: other fields that lie between the records, and have been parsed already.
    std::vector<Stretch> others;
    std::size_t count = 0;
    /// How many of the list's parsed records come before them.
    int position = 0;
    int depth = 0;
};

/// What parseLazily left in the file.
struct SkippedPayloads {
    /// A message, and the number of one of its fields.
    using Field = std::pair<const google::protobuf::Message*, int>;

    std::map<Field, ByteRange> ranges;
    std::map<Field, std::vector<RecordRun>> runs;
    /// Set if the file ends within a top-level field: how many bytes that field lacks.
    std::optional<std::uint64_t> missingBytes;

    /// Null unless that field of that message was left in the file.
    const ByteRange* find(const google::protobuf::Message& message, int fieldNumber) const;
    std::span<const RecordRun> runsOf(const google::protobuf::Message& message, int fieldNumber) const;
};

/// Parses `file` into `message`, but steps over large values of the `lazy` fields and notes where they are.
/// Of a truncated file it keeps every record that is whole. Throws FormatError with the offset of a fault.
SkippedPayloads parseLazily(const ByteRange& file, google::protobuf::Message& message, const LazyFields& lazy,
                            const Progress& progress);

/// Adds the run's records to a message of the type that they belong to. Throws FormatError with the offset of a fault.
void parseRun(const RecordRun& run, google::protobuf::Message& message);

}  // namespace netloupe
