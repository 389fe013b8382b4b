#include "formats/flat/flat_schema.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <flatbuffers/reflection_generated.h>

namespace netloupe {
namespace {

std::string_view lastPartOf(const flatbuffers::String* name) {
    const std::string_view whole(name->c_str(), name->size());
    return whole.substr(whole.rfind('.') + 1);
}

template <class Definition>
bool isMarked(const Definition& definition, const char* attribute) {
    return definition.attributes() != nullptr && definition.attributes()->LookupByKey(attribute) != nullptr;
}

FlatKind plainKindOf(reflection::BaseType base) {
    switch (base) {
        case reflection::String: return FlatKind::String;
        case reflection::Union: return FlatKind::Union;
        case reflection::UType: return FlatKind::UnionTag;
        default: return FlatKind::Number;
    }
}

ElementType scalarTypeOf(reflection::BaseType base) {
    using enum ElementType;
    constexpr std::array types{Unknown, UInt8,  Bool,  Int8,   UInt8,   Int16,  UInt16,
                               Int32,   UInt32, Int64, UInt64, Float32, Float64};
    return base <= reflection::Double ? types[base] : Unknown;
}

}  // namespace

const FlatEnum::Member* FlatEnum::find(std::int64_t value) const {
    const auto found = std::ranges::lower_bound(members, value, {}, &Member::value);
    return found != members.end() && found->value == value ? &*found : nullptr;
}

std::size_t FlatField::elementSize() const {
    if (kind == FlatKind::Struct) {
        return type->structSize;
    }
    return scalar != ElementType::Unknown ? widthOf(scalar) : sizeof(std::uint32_t);
}

const FlatField* FlatType::find(std::string_view field) const {
    const auto found = std::ranges::find(fields, field, &FlatField::name);
    return found == fields.end() ? nullptr : &*found;
}

FlatSchema::FlatSchema(std::string_view binary) {
    const reflection::Schema& schema = *reflection::GetSchema(binary.data());
    types_.resize(schema.objects()->size());
    for (const reflection::Enum* stored : *schema.enums()) {
        FlatEnum& enumeration = enums_.emplace_back();
        enumeration.isBitFlags = isMarked(*stored, "bit_flags");
        for (const reflection::EnumVal* member : *stored->values()) {
            const int type = stored->is_union() ? member->union_type()->index() : -1;
            enumeration.members.push_back(
                {lastPartOf(member->name()), member->value(), type >= 0 ? &types_[type] : nullptr});
        }
    }
    const auto describe = [&](const reflection::Field& stored) {
        const reflection::Type& type = *stored.type();
        FlatField field{.name = lastPartOf(stored.name()),
                        .isVector = type.base_type() == reflection::Vector || type.base_type() == reflection::Array,
                        .fixedLength = type.fixed_length(),
                        .offset = stored.offset(),
                        .defaultInteger = isMarked(stored, "largest_by_default") ? -1 : stored.default_integer(),
                        .defaultReal = stored.default_real(),
                        .isWeight = isMarked(stored, "weight"),
                        .isDeprecated = stored.deprecated()};
        const reflection::BaseType base = field.isVector ? type.element() : type.base_type();
        field.scalar = scalarTypeOf(base);
        if (base == reflection::Obj) {
            field.kind = schema.objects()->Get(type.index())->is_struct() ? FlatKind::Struct : FlatKind::Table;
            field.type = &types_[type.index()];
        } else {
            field.kind = plainKindOf(base);
            field.enumeration = type.index() >= 0 ? &enums_[type.index()] : nullptr;
        }
        return field;
    };
    for (unsigned index = 0; index < types_.size(); ++index) {
        const reflection::Object& stored = *schema.objects()->Get(index);
        FlatType& type = types_[index];
        type.name = lastPartOf(stored.name());
        type.structSize = stored.is_struct() ? stored.bytesize() : 0;
        for (const reflection::Field* field : *stored.fields()) {
            type.fields.push_back(describe(*field));
        }
        std::ranges::sort(type.fields, {}, &FlatField::offset);
        root_ = &stored == schema.root_table() ? &type : root_;
    }
}

const FlatType& FlatSchema::type(std::string_view name) const {
    const auto found = std::ranges::find(types_, name, &FlatType::name);
    if (found == types_.end()) {
        throw std::logic_error("the schema has no type " + std::string(name));
    }
    return *found;
}

}  // namespace netloupe
