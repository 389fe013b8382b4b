#pragma once

#include <functional>
#include <memory>

#include "core/model/model.h"
#include "formats/protobuf/proto_schema.h"

namespace netloupe {

/// A message that is read by the names of its fields, whether those were parsed or left in the file. An absent field
/// reads as its default. Asking for a field that the schema lacks is a mistake in the program.
class ProtoRecord {
public:
    ProtoRecord(const google::protobuf::Message& message, const SkippedPayloads& skipped)
        : message_(&message), skipped_(&skipped) {}

    std::string_view typeName() const;
    /// Of a field that holds messages; empty for any other.
    std::string_view typeNameOf(const std::string& field) const;
    bool isList(const std::string& field) const;
    bool knows(const std::string& field) const;
    /// For a list, whether it has items.
    bool has(const std::string& field) const;
    /// The name of the field of that oneof which is set; empty if none is.
    std::string chosen(const std::string& oneof) const;

    /// Also of an enum or a truth value.
    std::int64_t integer(const std::string& field) const;
    double real(const std::string& field) const;
    /// Also the name of an enum's member.
    std::string text(const std::string& field) const;
    ProtoRecord record(const std::string& field) const;

    std::vector<ProtoRecord> records(const std::string& field) const;
    std::vector<std::int64_t> integers(const std::string& field) const;
    std::vector<float> floats(const std::string& field) const;
    std::vector<std::string> texts(const std::string& field) const;
    /// The entry of a map with that key.
    std::optional<ProtoRecord> valueAt(const std::string& field, std::string_view key) const;

    /// These two read nothing that is still in the file.
    ByteRange bytes(const std::string& field) const;
    /// A list of numbers as elements of that width. Integers are cut to it.
    struct Numbers {
        TensorData data;
        /// Unknown for integers that are still in the file.
        std::optional<std::uint64_t> count;
        std::uint64_t storedBytes = 0;
    };
    Numbers numbers(const std::string& field, std::size_t width) const;

    /// Returns true if it has dealt with that field of that record, such as a weight. The path is as "cell.bias".
    using Hook = std::function<bool(const ProtoRecord& record, const std::string& field, const std::string& path)>;
    /// The fields that are set: enums by name, and messages as records. A long list of reals becomes a tensor.
    Attributes attributes(const Hook& hook = {}, const std::string& prefix = {}) const;

    /// Those that the schema lacks, by their numbers, as far as the wire tells what they are.
    Attributes unknownFields() const;

private:
    const google::protobuf::FieldDescriptor& fieldNamed(const std::string& name) const;
    const ByteRange* skippedBytesOf(const google::protobuf::FieldDescriptor& field) const;
    AttributeValue attributeOf(const google::protobuf::FieldDescriptor& field, const Hook& hook,
                               const std::string& path) const;

    const google::protobuf::Message* message_;
    const SkippedPayloads* skipped_;
};

/// A parsed file, which its records must not outlive.
class ProtoFile {
public:
    enum class Syntax : std::uint8_t { Binary, Text, Json };

    /// Throws FormatError.
    ProtoFile(const ProtoSchema& schema, const std::string& type, const ByteRange& file, const Progress& progress,
              Syntax syntax = Syntax::Binary);
    ~ProtoFile();

    ProtoRecord root() const { return {*message_, skipped_}; }
    /// Adds a warning if the file is truncated.
    void checkLength(std::vector<Warning>& warnings) const;

private:
    std::unique_ptr<google::protobuf::Message> message_;
    SkippedPayloads skipped_;
};

}  // namespace netloupe
