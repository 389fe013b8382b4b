#pragma once

#include <memory>
#include <string_view>

#include "formats/protobuf/lazy_protobuf.h"

namespace google::protobuf {
class Descriptor;
}

namespace netloupe {

/// Messages that are described at run time. Generated classes would cost every start, and every build.
class ProtoSchema {
public:
    /// Takes what `protoc --descriptor_set_out` writes.
    explicit ProtoSchema(std::string_view descriptors);
    ~ProtoSchema();

    /// By its name without the package.
    const google::protobuf::Descriptor& type(const std::string& name) const;
    std::unique_ptr<google::protobuf::Message> newMessage(const std::string& name) const;
    /// All bytes and lists of numbers may stay in the file.
    const LazyFields& lazyFields() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// Whether the first few fields fit the message of that name, and so do those of its messages, to that depth. At least
/// one field must be known at every depth.
bool startsLike(const ByteRange& bytes, const google::protobuf::Descriptor& type, int depth);

}  // namespace netloupe
