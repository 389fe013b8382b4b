#pragma once

#include "core/model/errors.h"
#include "core/model/tensor.h"
#include "formats/binary/paged_bytes.h"
#include "formats/flat/flat_schema.h"

namespace netloupe {

class FlatTable;
class FlatVector;

/// A FlatBuffer in a file. FlatBuffers' own verifiers reject newer files, need the whole buffer in aligned memory,
/// and can crash, so instead every access is checked here. Faults throw FormatError.
class FlatBuffer {
public:
    explicit FlatBuffer(ByteRange bytes);
    FlatBuffer(const FlatBuffer&) = delete;
    FlatBuffer& operator=(const FlatBuffer&) = delete;

    FlatTable root(const FlatType& type);
    /// Offsets can share what they point to, so a small file could describe a vast tree. Work is paid for, roughly in
    /// bytes of memory, from an allowance that grows with the file; an Error says when it is spent.
    void spend(std::uint64_t cost);

private:
    friend class FlatTable;
    friend class FlatVector;

    std::uint64_t follow(std::uint64_t at, std::string_view what);
    std::int64_t integerAt(std::uint64_t at, const FlatField& field);
    double realAt(std::uint64_t at, const FlatField& field);
    std::string textAt(std::uint64_t at, const FlatField& field);

    PagedBytes bytes_;
    std::uint64_t allowance_;
};

/// A table or struct. One that is absent has all its fields absent, and absent fields read as their defaults.
class FlatTable {
public:
    /// A field, or the name of one that the table's type has.
    class Key {
    public:
        Key(const FlatField& field) : field_(&field) {}  // NOLINT(google-explicit-constructor)
        Key(const char* name) : name_(name) {}           // NOLINT(google-explicit-constructor)

    private:
        friend class FlatTable;
        const FlatField* field_ = nullptr;
        std::string_view name_;
    };

    explicit operator bool() const { return buffer_ != nullptr; }
    const FlatType& type() const { return *type_; }
    bool is(std::string_view typeName) const { return buffer_ != nullptr && type_->name == typeName; }
    /// For files from before a table's layout changed.
    FlatTable as(const FlatType& type) const;
    /// From the start of the file.
    std::uint64_t offset() const;
    void spend(std::uint64_t cost) const { buffer_->spend(cost); }

    const FlatField& field(Key key) const;
    bool has(Key key) const { return positionOf(field(key)) != 0; }
    std::int64_t integer(Key key) const;
    bool flag(Key key) const { return integer(key) != 0; }
    double real(Key key) const;
    std::string text(Key key) const;
    /// Of an enum's value or a union's member; empty if the schema lacks it.
    std::string_view memberName(Key key) const;
    /// Also a struct or a union's member. A member that the schema lacks is absent.
    FlatTable table(Key key) const;
    FlatVector vector(Key key) const;
    /// The member's number, for a union or for one element of a vector of unions.
    std::int64_t tagOf(Key key, std::size_t element = 0) const;

private:
    friend class FlatBuffer;
    friend class FlatVector;

    explicit FlatTable(const FlatType* type);
    FlatTable(FlatBuffer& buffer, const FlatType& type, std::uint64_t position);
    /// 0 if the field is absent.
    std::uint64_t positionOf(const FlatField& field) const;

    FlatBuffer* buffer_ = nullptr;
    const FlatType* type_;
    std::uint64_t position_ = 0;
    std::uint64_t vtable_ = 0;
    std::uint16_t vtableSize_ = 0;
};

/// One that is absent is empty.
class FlatVector {
public:
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    std::int64_t integer(std::size_t i) const { return owner_.buffer_->integerAt(positionOf(i), *field_); }
    double real(std::size_t i) const { return owner_.buffer_->realAt(positionOf(i), *field_); }
    std::string text(std::size_t i) const { return owner_.buffer_->textAt(positionOf(i), *field_); }
    FlatTable table(std::size_t i) const;

    std::vector<std::int64_t> integers() const;
    std::vector<float> floats() const;
    std::vector<std::string> texts() const;
    std::vector<FlatTable> tables() const;
    /// These two read nothing yet.
    ByteRange bytes() const;
    Tensor tensor() const;

private:
    friend class FlatTable;
    FlatVector(const FlatTable& owner, const FlatField& field) : owner_(owner), field_(&field) {}
    std::uint64_t positionOf(std::size_t i) const;
    template <class Item, class Read>
    std::vector<Item> all(Read read) const;

    FlatTable owner_;
    const FlatField* field_;
    std::uint64_t start_ = 0;
    std::size_t size_ = 0;
};

}  // namespace netloupe
