#include "formats/flat/flat_attributes.h"

#include <algorithm>

#include <fmt/format.h>

namespace netloupe {
namespace {

constexpr int deepestTable = 32;
constexpr std::size_t longestNumberList = 1024;
constexpr std::size_t longestByteList = 16;

AttributeValue integerValue(const FlatField& field, std::int64_t number) {
    if (field.enumeration == nullptr) {
        if (field.scalar == ElementType::Bool) {
            return {number != 0};
        }
        return field.scalar == ElementType::UInt64 && number < 0 ? AttributeValue{static_cast<std::uint64_t>(number)}
                                                                 : AttributeValue{number};
    }
    if (const FlatEnum::Member* member = field.enumeration->find(number)) {
        // The schema adds an underscore to names that are macros in C.
        return {EnumName{std::string(member->name.substr(0, member->name.find_last_not_of('_') + 1))}};
    }
    std::string names;
    std::int64_t unnamed = number;
    for (const FlatEnum::Member& member : field.enumeration->members) {
        if (field.enumeration->isBitFlags && (number & member.value) != 0) {
            names += fmt::format("{}{}", names.empty() ? "" : "|", member.name);
            unnamed &= ~member.value;
        }
    }
    return names.empty() || unnamed != 0 ? AttributeValue{number} : AttributeValue{EnumName{names}};
}

class Walker {
public:
    explicit Walker(const FlatHook& hook) : hook_(hook) {}

    Attributes walk(const FlatTable& table, const std::string& prefix, int depth) const {
        if (depth > deepestTable) {
            throw FormatError(table.offset(), fmt::format("tables are nested more than {} deep", deepestTable));
        }
        Attributes attributes;
        if (!table) {
            return attributes;
        }
        table.spend(table.type().fields.size() * sizeof(Attribute));
        for (const FlatField& field : table.type().fields) {
            if (field.kind == FlatKind::UnionTag || (field.isDeprecated && !table.has(field)) ||
                (hook_ && hook_({table, field, prefix, attributes}))) {
                continue;
            }
            if (field.kind == FlatKind::Number && !field.isVector) {
                attributes.push_back(scalar(table, field));
            } else if (table.has(field)) {
                attributes.push_back({std::string(field.name),
                                      compound(table, field, fmt::format("{}{}.", prefix, field.name), depth + 1)});
            }
        }
        return attributes;
    }

private:
    static Attribute scalar(const FlatTable& table, const FlatField& field) {
        const std::string name(field.name);
        const bool hasDefault = table.type().structSize == 0;
        if (field.scalar == ElementType::Float32) {
            const auto number = static_cast<float>(table.real(field));
            return {name, {number}, hasDefault && number == static_cast<float>(field.defaultReal)};
        }
        if (field.scalar == ElementType::Float64) {
            return {name, {table.real(field)}, hasDefault && table.real(field) == field.defaultReal};
        }
        const std::int64_t number = table.integer(field);
        return {name, integerValue(field, number), hasDefault && number == field.defaultInteger};
    }

    AttributeValue record(const FlatTable& table, const FlatField& field, std::int64_t tag, const std::string& prefix,
                          int depth) const {
        Attributes attributes = walk(table, prefix, depth);
        if (field.kind == FlatKind::Union) {
            attributes.insert(attributes.begin(), {"kind", integerValue(field, tag)});
        }
        return {std::move(attributes)};
    }

    AttributeValue compound(const FlatTable& table, const FlatField& field, const std::string& prefix,
                            int depth) const {
        const bool isUnion = field.kind == FlatKind::Union;
        if (!field.isVector) {
            if (field.kind == FlatKind::String) {
                return {table.text(field)};
            }
            return record(table.table(field), field, isUnion ? table.tagOf(field) : 0, prefix, depth);
        }
        const FlatVector vector = table.vector(field);
        if (field.kind == FlatKind::Number) {
            return numbers(vector, field);
        }
        table.spend(vector.size() * sizeof(AttributeValue));
        AttributeList list;
        for (std::size_t i = 0; i < vector.size(); ++i) {
            if (field.kind == FlatKind::String) {
                list.push_back({vector.text(i)});
            } else {
                const std::int64_t tag = isUnion ? table.tagOf(field, i) : 0;
                list.push_back(record(vector.table(i), field, tag, fmt::format("{}{}.", prefix, i), depth));
            }
        }
        return {std::move(list)};
    }

    static AttributeValue numbers(const FlatVector& vector, const FlatField& field) {
        const bool areBytes = isInteger(field.scalar) && bitsOf(field.scalar) == 8 && field.enumeration == nullptr;
        if (vector.size() > (areBytes ? longestByteList : longestNumberList) || field.scalar == ElementType::Float64) {
            return {std::make_shared<const Tensor>(vector.tensor())};
        }
        if (field.scalar == ElementType::Float32) {
            return {vector.floats()};
        }
        std::vector<std::int64_t> integers = vector.integers();
        if (field.enumeration == nullptr && field.scalar != ElementType::Bool && field.scalar != ElementType::UInt64) {
            return {std::move(integers)};
        }
        AttributeList list;
        std::ranges::transform(integers, std::back_inserter(list),
                               [&](std::int64_t number) { return integerValue(field, number); });
        return {std::move(list)};
    }

    const FlatHook& hook_;
};

}  // namespace

Attributes attributesOf(const FlatTable& table, const FlatHook& hook) {
    return Walker(hook).walk(table, {}, 0);
}

}  // namespace netloupe
