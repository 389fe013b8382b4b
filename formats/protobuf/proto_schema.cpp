#include "formats/protobuf/proto_schema.h"

#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/dynamic_message.h>

#include "core/model/errors.h"
#include "formats/protobuf/protobuf_wire.h"

namespace netloupe {
namespace {

void addPayloadsOf(const google::protobuf::Descriptor& type, LazyFields& lazy) {
    using google::protobuf::FieldDescriptor;
    for (int index = 0; index < type.field_count(); ++index) {
        const FieldDescriptor* field = type.field(index);
        if (field->is_packable() || (field->type() == FieldDescriptor::TYPE_BYTES && !field->is_repeated())) {
            lazy.payloads.push_back(field);
        }
    }
    for (int index = 0; index < type.nested_type_count(); ++index) {
        addPayloadsOf(*type.nested_type(index), lazy);
    }
}

/// How deep known fields go. Negative if one does not fit.
int fittingDepth(PagedBytes& bytes, std::uint64_t at, std::uint64_t end, const google::protobuf::Descriptor& type,
                 int wanted) {
    constexpr int fieldsExamined = 8;
    int reached = 0;
    for (int count = 0; at < std::min(end, bytes.size()) && count < fieldsExamined; ++count) {
        const WireField field = readWireField(bytes, at);
        const google::protobuf::FieldDescriptor* known = type.FindFieldByNumber(field.number);
        if (field.end > end || (known != nullptr && !fitsSchema(type, field))) {
            return -1;
        }
        const bool goesDeeper = known != nullptr && known->message_type() != nullptr && wanted > 1;
        const int inner =
            goesDeeper ? fittingDepth(bytes, field.payload, field.end, *known->message_type(), wanted - 1) : 0;
        if (inner < 0) {
            return -1;
        }
        reached = std::max(reached, known != nullptr ? inner + 1 : 0);
        at = field.end;
    }
    return reached;
}

}  // namespace

struct ProtoSchema::Parts {
    google::protobuf::DescriptorPool pool;
    google::protobuf::DynamicMessageFactory factory{&pool};
    std::string package;
    LazyFields lazy;
};

ProtoSchema::ProtoSchema(std::string_view descriptors) : parts_(std::make_unique<Parts>()) {
    google::protobuf::FileDescriptorSet files;
    files.ParseFromArray(descriptors.data(), static_cast<int>(descriptors.size()));
    for (const google::protobuf::FileDescriptorProto& described : files.file()) {
        const google::protobuf::FileDescriptor* file = parts_->pool.BuildFile(described);
        parts_->package = file->package();
        for (int index = 0; index < file->message_type_count(); ++index) {
            addPayloadsOf(*file->message_type(index), parts_->lazy);
        }
    }
}

ProtoSchema::~ProtoSchema() = default;

const google::protobuf::Descriptor& ProtoSchema::type(const std::string& name) const {
    const google::protobuf::Descriptor* found = parts_->pool.FindMessageTypeByName(parts_->package + '.' + name);
    if (found == nullptr) {
        throw std::logic_error("the schema has no message " + name);
    }
    return *found;
}

std::unique_ptr<google::protobuf::Message> ProtoSchema::newMessage(const std::string& name) const {
    return std::unique_ptr<google::protobuf::Message>(parts_->factory.GetPrototype(&type(name))->New());
}

const LazyFields& ProtoSchema::lazyFields() const {
    return parts_->lazy;
}

bool startsLike(const ByteRange& bytes, const google::protobuf::Descriptor& type, int depth) {
    PagedBytes paged(bytes);
    try {
        // A truncated file still starts like one.
        return fittingDepth(paged, 0, UINT64_MAX, type, depth) >= depth;
    } catch (const FormatError&) {
        return false;
    }
}

}  // namespace netloupe
