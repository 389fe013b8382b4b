#include "formats/protobuf/protobuf_record.h"

#include <google/protobuf/message.h>

namespace netloupe {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

/// `index` is -1 for a field that is not repeated.
AttributeValue fieldValue(const Message& message, const FieldDescriptor* field, int index) {
    const google::protobuf::Reflection& fields = *message.GetReflection();
    const bool single = index < 0;
    switch (field->cpp_type()) {
        case FieldDescriptor::CPPTYPE_INT32:
            return {std::int64_t{single ? fields.GetInt32(message, field)
                                        : fields.GetRepeatedInt32(message, field, index)}};
        case FieldDescriptor::CPPTYPE_INT64:
            return {single ? fields.GetInt64(message, field) : fields.GetRepeatedInt64(message, field, index)};
        case FieldDescriptor::CPPTYPE_STRING:
            return {single ? fields.GetString(message, field) : fields.GetRepeatedString(message, field, index)};
        case FieldDescriptor::CPPTYPE_MESSAGE:
            return {recordOf(single ? fields.GetMessage(message, field)
                                    : fields.GetRepeatedMessage(message, field, index))};
        default: return {};
    }
}

}  // namespace

Attributes recordOf(const Message& message) {
    std::vector<const FieldDescriptor*> fields;
    message.GetReflection()->ListFields(message, &fields);
    Attributes record;
    for (const FieldDescriptor* field : fields) {
        if (!field->is_repeated()) {
            record.push_back({field->name(), fieldValue(message, field, -1)});
            continue;
        }
        AttributeList items;
        for (int i = 0; i < message.GetReflection()->FieldSize(message, field); ++i) {
            items.push_back(fieldValue(message, field, i));
        }
        record.push_back({field->name(), {std::move(items)}});
    }
    return record;
}

}  // namespace netloupe
