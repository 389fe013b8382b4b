#include "formats/protobuf/protobuf_wire.h"

#include <algorithm>

#include <fmt/format.h>
#include <google/protobuf/descriptor.h>
#include <google/protobuf/wire_format.h>

namespace netloupe {

WireField readWireField(PagedBytes& bytes, std::uint64_t at) {
    WireField field;
    field.start = at;
    const std::uint64_t tag = bytes.varint(at, "a field's tag");
    if (tag < 8 || tag > UINT32_MAX) {
        bytes.fail(field.start, fmt::format("{} is not a possible field number", tag >> 3U));
    }
    field.number = static_cast<int>(tag >> 3U);
    field.type = static_cast<WireType>(tag & 7U);
    field.payload = at;
    switch (field.type) {
        case WireType::Varint:
            field.varint = bytes.varint(at, "a number");
            field.end = at;
            break;
        case WireType::Fixed64: field.end = at + 8; break;
        case WireType::Fixed32: field.end = at + 4; break;
        case WireType::Delimited: {
            const std::uint64_t length = bytes.varint(at, "a field's length");
            field.payload = at;
            field.end = at + std::min(length, UINT64_MAX - at);
            break;
        }
        default: bytes.fail(field.start, fmt::format("field {} has the invalid wire type {}", field.number, tag & 7U));
    }
    return field;
}

bool fitsSchema(const google::protobuf::Descriptor& message, const WireField& field) {
    const google::protobuf::FieldDescriptor* known = message.FindFieldByNumber(field.number);
    if (known == nullptr) {
        return false;
    }
    const auto expected = google::protobuf::internal::WireFormat::WireTypeForFieldType(known->type());
    return static_cast<int>(field.type) == expected || (field.type == WireType::Delimited && known->is_packable());
}

}  // namespace netloupe
