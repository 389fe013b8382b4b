#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/model/element_type.h"

namespace netloupe {

struct FlatType;

struct FlatEnum {
    struct Member {
        std::string_view name;
        std::int64_t value = 0;
        /// In a union.
        const FlatType* type = nullptr;
    };
    std::vector<Member> members;
    bool isBitFlags = false;

    const Member* find(std::int64_t value) const;
};

enum class FlatKind : std::uint8_t { Number, String, Table, Struct, Union, UnionTag };

struct FlatField {
    std::string_view name;
    /// Of the elements, for a vector or array.
    FlatKind kind = FlatKind::Number;
    ElementType scalar = ElementType::Unknown;
    bool isVector = false;
    /// Of an array in a struct; otherwise 0.
    std::uint16_t fixedLength = 0;
    /// In the table's vtable, or within the struct.
    std::uint16_t offset = 0;
    std::int64_t defaultInteger = 0;
    double defaultReal = 0;
    const FlatType* type = nullptr;
    const FlatEnum* enumeration = nullptr;
    bool isWeight = false;
    bool isDeprecated = false;

    std::size_t elementSize() const;
};

/// A table or struct.
struct FlatType {
    /// Without its namespace.
    std::string_view name;
    /// 0 for a table.
    std::size_t structSize = 0;
    /// In the order of their slots.
    std::vector<FlatField> fields;

    const FlatField* find(std::string_view field) const;
};

/// One of the binary schemas that the build makes from .fbs files.
class FlatSchema {
public:
    /// The bytes must outlive the schema.
    explicit FlatSchema(std::string_view binary);
    FlatSchema(const FlatSchema&) = delete;
    FlatSchema& operator=(const FlatSchema&) = delete;

    const FlatType& root() const { return *root_; }
    const FlatType& type(std::string_view name) const;

private:
    std::vector<FlatType> types_;
    std::vector<FlatEnum> enums_;
    const FlatType* root_ = nullptr;
};

}  // namespace netloupe
