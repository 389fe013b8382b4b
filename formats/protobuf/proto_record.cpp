#include "formats/protobuf/proto_record.h"

#include <bit>

#include <fmt/format.h>
#include <google/protobuf/message.h>
#include <google/protobuf/reflection.h>
#include <google/protobuf/unknown_field_set.h>

#include "core/model/errors.h"
#include "core/tensor/stored_data.h"
#include "core/text/display_text.h"
#include "formats/binary/paged_bytes.h"
#include "formats/protobuf/protobuf_text.h"
#include "formats/protobuf/varint_data.h"

namespace netloupe {
namespace {

using Field = google::protobuf::FieldDescriptor;

/// `index` is -1 for a field that is no list.
std::int64_t integerOfField(const google::protobuf::Message& message, const Field* field, int index) {
    const google::protobuf::Reflection& from = *message.GetReflection();
    const bool isSingle = index < 0;
    switch (field->cpp_type()) {
        case Field::CPPTYPE_INT32:
            return isSingle ? from.GetInt32(message, field) : from.GetRepeatedInt32(message, field, index);
        case Field::CPPTYPE_UINT32:
            return isSingle ? from.GetUInt32(message, field) : from.GetRepeatedUInt32(message, field, index);
        case Field::CPPTYPE_UINT64:
            return static_cast<std::int64_t>(isSingle ? from.GetUInt64(message, field)
                                                      : from.GetRepeatedUInt64(message, field, index));
        case Field::CPPTYPE_BOOL:
            return (isSingle ? from.GetBool(message, field) : from.GetRepeatedBool(message, field, index)) ? 1 : 0;
        case Field::CPPTYPE_ENUM:
            return isSingle ? from.GetEnumValue(message, field) : from.GetRepeatedEnumValue(message, field, index);
        default: return isSingle ? from.GetInt64(message, field) : from.GetRepeatedInt64(message, field, index);
    }
}

Attributes attributesOfUnknown(const google::protobuf::UnknownFieldSet& fields, int depth) {
    using Unknown = google::protobuf::UnknownField;
    constexpr int deepest = 8;
    Attributes all;
    for (int index = 0; index < fields.field_count(); ++index) {
        const Unknown& field = fields.field(index);
        AttributeValue value;
        google::protobuf::UnknownFieldSet inner;
        if (field.type() == Unknown::TYPE_VARINT) {
            value = {static_cast<std::int64_t>(field.varint())};
        } else if (field.type() == Unknown::TYPE_FIXED32) {
            value = {std::bit_cast<float>(field.fixed32())};
        } else if (field.type() == Unknown::TYPE_FIXED64) {
            value = {std::bit_cast<double>(field.fixed64())};
        } else if (field.type() == Unknown::TYPE_LENGTH_DELIMITED) {
            const std::string& bytes = field.length_delimited();
            if (printable(bytes) == bytes) {
                value = {bytes};
            } else if (depth < deepest && inner.ParseFromString(bytes)) {
                value = {attributesOfUnknown(inner, depth + 1)};
            } else {
                value = {OpaqueBytes(ByteRange::holding(bytes))};
            }
        }
        all.push_back({"field " + std::to_string(field.number()), std::move(value)});
    }
    return all;
}

bool holdsReals(const Field& field) {
    return field.cpp_type() == Field::CPPTYPE_FLOAT || field.cpp_type() == Field::CPPTYPE_DOUBLE;
}

template <class Number>
ByteRange bytesOfList(const google::protobuf::Message& message, const Field& field) {
    const auto list = message.GetReflection()->GetRepeatedFieldRef<Number>(message, &field);
    std::vector<Number> numbers;
    numbers.reserve(list.size());
    for (int index = 0; index < list.size(); ++index) {
        numbers.push_back(list.Get(index));
    }
    return bytesOf(numbers);
}

}  // namespace

const Field& ProtoRecord::fieldNamed(const std::string& name) const {
    const Field* field = message_->GetDescriptor()->FindFieldByName(name);
    if (field == nullptr) {
        throw std::logic_error(fmt::format("{} has no field {}", typeName(), name));
    }
    return *field;
}

const ByteRange* ProtoRecord::skippedBytesOf(const Field& field) const {
    return skipped_->find(*message_, field.number());
}

std::string_view ProtoRecord::typeName() const {
    return message_->GetDescriptor()->name();
}

std::string_view ProtoRecord::typeNameOf(const std::string& field) const {
    const google::protobuf::Descriptor* type = fieldNamed(field).message_type();
    return type != nullptr ? std::string_view(type->name()) : std::string_view();
}

bool ProtoRecord::isList(const std::string& field) const {
    return fieldNamed(field).is_repeated();
}

bool ProtoRecord::knows(const std::string& field) const {
    return message_->GetDescriptor()->FindFieldByName(field) != nullptr;
}

bool ProtoRecord::has(const std::string& field) const {
    const Field& found = fieldNamed(field);
    const google::protobuf::Reflection& from = *message_->GetReflection();
    return skippedBytesOf(found) != nullptr ||
           (found.is_repeated() ? from.FieldSize(*message_, &found) > 0 : from.HasField(*message_, &found));
}

std::string ProtoRecord::chosen(const std::string& oneof) const {
    const google::protobuf::OneofDescriptor* choices = message_->GetDescriptor()->FindOneofByName(oneof);
    if (const Field* field = message_->GetReflection()->GetOneofFieldDescriptor(*message_, choices)) {
        return field->name();
    }
    for (int index = 0; index < choices->field_count(); ++index) {
        if (skippedBytesOf(*choices->field(index)) != nullptr) {
            return choices->field(index)->name();
        }
    }
    return {};
}

std::int64_t ProtoRecord::integer(const std::string& field) const {
    return integerOfField(*message_, &fieldNamed(field), -1);
}

double ProtoRecord::real(const std::string& field) const {
    const Field& found = fieldNamed(field);
    const google::protobuf::Reflection& from = *message_->GetReflection();
    return found.cpp_type() == Field::CPPTYPE_FLOAT ? from.GetFloat(*message_, &found)
                                                    : from.GetDouble(*message_, &found);
}

std::string ProtoRecord::text(const std::string& field) const {
    const Field& found = fieldNamed(field);
    if (found.enum_type() != nullptr) {
        return message_->GetReflection()->GetEnum(*message_, &found)->name();
    }
    const ByteRange* skipped = skippedBytesOf(found);
    return skipped != nullptr ? skipped->readAll() : message_->GetReflection()->GetString(*message_, &found);
}

ProtoRecord ProtoRecord::record(const std::string& field) const {
    return {message_->GetReflection()->GetMessage(*message_, &fieldNamed(field)), *skipped_};
}

std::vector<ProtoRecord> ProtoRecord::records(const std::string& field) const {
    const Field& found = fieldNamed(field);
    const google::protobuf::Reflection& from = *message_->GetReflection();
    std::vector<ProtoRecord> all;
    all.reserve(from.FieldSize(*message_, &found));
    for (int index = 0; index < from.FieldSize(*message_, &found); ++index) {
        all.emplace_back(from.GetRepeatedMessage(*message_, &found, index), *skipped_);
    }
    return all;
}

std::vector<std::int64_t> ProtoRecord::integers(const std::string& field) const {
    const Field& found = fieldNamed(field);
    std::vector<std::int64_t> all;
    if (const ByteRange* skipped = skippedBytesOf(found)) {
        PagedBytes packed(*skipped);
        for (std::uint64_t at = 0; at < packed.size();) {
            all.push_back(static_cast<std::int64_t>(packed.varint(at, "a number")));
        }
    }
    for (int index = 0; index < message_->GetReflection()->FieldSize(*message_, &found); ++index) {
        all.push_back(integerOfField(*message_, &found, index));
    }
    return all;
}

std::vector<float> ProtoRecord::floats(const std::string& field) const {
    const Numbers stored = numbers(field, sizeof(float));
    std::vector<float> all(stored.count.value_or(0));
    stored.data({})->read(0, std::as_writable_bytes(std::span(all)));
    return all;
}

std::vector<std::string> ProtoRecord::texts(const std::string& field) const {
    const auto list = message_->GetReflection()->GetRepeatedFieldRef<std::string>(*message_, &fieldNamed(field));
    return {list.begin(), list.end()};
}

std::optional<ProtoRecord> ProtoRecord::valueAt(const std::string& field, std::string_view key) const {
    for (const ProtoRecord& entry : records(field)) {
        if (entry.text("key") == key) {
            return entry.record("value");
        }
    }
    return std::nullopt;
}

ByteRange ProtoRecord::bytes(const std::string& field) const {
    const ByteRange* skipped = skippedBytesOf(fieldNamed(field));
    return skipped != nullptr ? *skipped : ByteRange::holding(text(field));
}

ProtoRecord::Numbers ProtoRecord::numbers(const std::string& field, std::size_t width) const {
    const Field& found = fieldNamed(field);
    const ByteRange* skipped = skippedBytesOf(found);
    if (skipped != nullptr && !holdsReals(found)) {
        return {varintData(*skipped, width), std::nullopt, skipped->size()};
    }
    ByteRange packed;
    if (skipped != nullptr) {
        packed = *skipped;
    } else if (holdsReals(found)) {
        packed = found.cpp_type() == Field::CPPTYPE_FLOAT ? bytesOfList<float>(*message_, found)
                                                          : bytesOfList<double>(*message_, found);
    } else {
        std::string narrowed;
        for (const std::int64_t number : integers(field)) {
            narrowed.append(reinterpret_cast<const char*>(&number), width);
        }
        packed = ByteRange::holding(std::move(narrowed));
    }
    const std::map<std::size_t, ElementType> carriers{{1, ElementType::UInt8},
                                                      {2, ElementType::UInt16},
                                                      {4, ElementType::UInt32},
                                                      {8, ElementType::UInt64},
                                                      {16, ElementType::Complex128}};
    return {plainData(carriers.at(width), packed), packed.size() / width, packed.size()};
}

AttributeValue ProtoRecord::attributeOf(const Field& field, const Hook& hook, const std::string& path) const {
    constexpr std::uint64_t mostListedReals = 64;
    const std::string& name = field.name();
    if (!field.is_repeated()) {
        switch (field.cpp_type()) {
            case Field::CPPTYPE_MESSAGE: return {record(name).attributes(hook, path + '.')};
            case Field::CPPTYPE_ENUM: return {EnumName{text(name)}};
            case Field::CPPTYPE_BOOL: return {integer(name) != 0};
            case Field::CPPTYPE_FLOAT: return {static_cast<float>(real(name))};
            case Field::CPPTYPE_DOUBLE: return {real(name)};
            case Field::CPPTYPE_STRING:
                return field.type() == Field::TYPE_BYTES ? AttributeValue{OpaqueBytes(bytes(name))}
                                                         : AttributeValue{text(name)};
            default: return {integer(name)};
        }
    }
    AttributeList items;
    if (field.cpp_type() == Field::CPPTYPE_MESSAGE) {
        for (const ProtoRecord& item : records(name)) {
            items.push_back({item.attributes(hook, fmt::format("{}.{}.", path, items.size()))});
        }
    } else if (field.cpp_type() == Field::CPPTYPE_STRING) {
        std::ranges::transform(texts(name), std::back_inserter(items),
                               [](const std::string& item) { return AttributeValue{item}; });
    } else if (!holdsReals(field)) {
        return {integers(name)};
    } else {
        const ElementType type = field.cpp_type() == Field::CPPTYPE_FLOAT ? ElementType::Float32 : ElementType::Float64;
        const Numbers stored = numbers(name, widthOf(type));
        if (type == ElementType::Float32 && stored.count <= mostListedReals) {
            return {floats(name)};
        }
        Tensor tensor{.dtype = type,
                      .shape = {static_cast<std::int64_t>(stored.count.value_or(0))},
                      .storedBytes = stored.storedBytes};
        tensor.setData(stored.data);
        return {std::make_shared<const Tensor>(std::move(tensor))};
    }
    return {std::move(items)};
}

Attributes ProtoRecord::attributes(const Hook& hook, const std::string& prefix) const {
    Attributes all;
    for (int index = 0; index < message_->GetDescriptor()->field_count(); ++index) {
        const Field& field = *message_->GetDescriptor()->field(index);
        const std::string path = prefix + field.name();
        // A file leaves out zeros and the first member of an enum, which still say something.
        const bool isNumber = field.cpp_type() != Field::CPPTYPE_MESSAGE && field.cpp_type() != Field::CPPTYPE_STRING;
        const bool isImplied =
            isNumber && !field.is_repeated() && field.containing_oneof() == nullptr && !has(field.name());
        if ((isImplied || has(field.name())) && !(hook && hook(*this, field.name(), path))) {
            all.push_back({field.name(), attributeOf(field, hook, path), isImplied});
        }
    }
    return all;
}

Attributes ProtoRecord::unknownFields() const {
    return attributesOfUnknown(message_->GetReflection()->GetUnknownFields(*message_), 0);
}

ProtoFile::ProtoFile(const ProtoSchema& schema, const std::string& type, const ByteRange& file,
                     const Progress& progress, Syntax syntax)
    : message_(schema.newMessage(type)) {
    // Protobuf would complain on standard error of every name that is not valid UTF-8.
    const google::protobuf::LogSilencer silence;
    if (syntax == Syntax::Binary) {
        skipped_ = parseLazily(file, *message_, schema.lazyFields(), progress);
    } else if (file.size() > std::uint64_t{1} << 30U) {
        throw Error("the text is larger than 1 GiB, which is the limit; save the model in its binary form");
    } else if (syntax == Syntax::Text) {
        parseProtobufText(file.readAll(), *message_);
    } else {
        parseProtobufJson(file.readAll(), *message_);
    }
}

ProtoFile::~ProtoFile() = default;

void ProtoFile::checkLength(std::vector<Warning>& warnings) const {
    if (skipped_.missingBytes) {
        warnings.push_back(
            {"truncated",
             fmt::format("the file is truncated, with at least {} missing; only the part before that is shown",
                         counted(*skipped_.missingBytes, "byte")),
             {}});
    }
}

}  // namespace netloupe
