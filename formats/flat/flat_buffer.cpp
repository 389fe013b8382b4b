#include "formats/flat/flat_buffer.h"

#include <fmt/format.h>

#include "core/tensor/stored_data.h"

namespace netloupe {
namespace {

constexpr std::uint64_t costOfTable = 256;

const FlatType& typeWithoutFields() {
    static const FlatType type;
    return type;
}

}  // namespace

FlatBuffer::FlatBuffer(ByteRange bytes)
    : bytes_(std::move(bytes)),
      allowance_(std::min((std::uint64_t{4} << 20U) + 256 * bytes_.size(), std::uint64_t{8} << 30U)) {}

FlatTable FlatBuffer::root(const FlatType& type) {
    return {*this, type, follow(0, "the root table")};
}

void FlatBuffer::spend(std::uint64_t cost) {
    if (cost > allowance_) {
        throw Error("it refers to the same data over and over, far more often than any real model does");
    }
    allowance_ -= cost;
}

std::uint64_t FlatBuffer::follow(std::uint64_t at, std::string_view what) {
    const auto distance = bytes_.scalar<std::uint32_t>(at, what);
    if (distance < sizeof(distance)) {
        bytes_.fail(at, fmt::format("{} points at itself", what));
    }
    return at + distance;
}

std::int64_t FlatBuffer::integerAt(std::uint64_t at, const FlatField& field) {
    switch (field.scalar) {
        case ElementType::Int8: return bytes_.scalar<std::int8_t>(at, field.name);
        case ElementType::Int16: return bytes_.scalar<std::int16_t>(at, field.name);
        case ElementType::UInt16: return bytes_.scalar<std::uint16_t>(at, field.name);
        case ElementType::Int32: return bytes_.scalar<std::int32_t>(at, field.name);
        case ElementType::UInt32: return bytes_.scalar<std::uint32_t>(at, field.name);
        case ElementType::Int64:
        case ElementType::UInt64: return bytes_.scalar<std::int64_t>(at, field.name);
        default: return bytes_.scalar<std::uint8_t>(at, field.name);
    }
}

double FlatBuffer::realAt(std::uint64_t at, const FlatField& field) {
    return field.scalar == ElementType::Float32 ? bytes_.scalar<float>(at, field.name)
                                                : bytes_.scalar<double>(at, field.name);
}

std::string FlatBuffer::textAt(std::uint64_t at, const FlatField& field) {
    const std::uint64_t start = follow(at, field.name);
    std::string text = bytes_.text(start + 4, bytes_.scalar<std::uint32_t>(start, field.name), field.name);
    spend(4 * text.size());
    return text;
}

FlatTable::FlatTable(const FlatType* type) : type_(type != nullptr ? type : &typeWithoutFields()) {}

FlatTable::FlatTable(FlatBuffer& buffer, const FlatType& type, std::uint64_t position)
    : buffer_(&buffer), type_(&type), position_(position) {
    buffer.spend(costOfTable);
    if (type.structSize == 0) {
        PagedBytes& bytes = buffer.bytes_;
        vtable_ = position - static_cast<std::uint64_t>(bytes.scalar<std::int32_t>(position, type.name));
        vtableSize_ = bytes.range().contains(vtable_, 4) ? bytes.scalar<std::uint16_t>(vtable_, type.name) : 0;
        if (vtableSize_ < 4 || vtableSize_ % 2 != 0 || !bytes.range().contains(vtable_, vtableSize_)) {
            bytes.fail(position, fmt::format("a table of the type {} has no valid list of fields", type.name));
        }
    }
}

FlatTable FlatTable::as(const FlatType& type) const {
    FlatTable table = *this;
    table.type_ = &type;
    return table;
}

std::uint64_t FlatTable::offset() const {
    return buffer_ != nullptr ? buffer_->bytes_.range().offset() + position_ : 0;
}

const FlatField& FlatTable::field(Key key) const {
    const FlatField* found = key.field_ != nullptr ? key.field_ : type_->find(key.name_);
    if (found == nullptr) {
        throw FormatError(offset(), fmt::format("a table with the field {} was expected", key.name_));
    }
    return *found;
}

std::uint64_t FlatTable::positionOf(const FlatField& field) const {
    if (buffer_ != nullptr && type_->structSize > 0) {
        return position_ + field.offset;
    }
    const std::uint16_t distance =
        field.offset < vtableSize_ ? buffer_->bytes_.scalar<std::uint16_t>(vtable_ + field.offset, field.name) : 0;
    return distance == 0 ? 0 : position_ + distance;
}

std::int64_t FlatTable::integer(Key key) const {
    const std::uint64_t at = positionOf(field(key));
    return at == 0 ? field(key).defaultInteger : buffer_->integerAt(at, field(key));
}

double FlatTable::real(Key key) const {
    const std::uint64_t at = positionOf(field(key));
    return at == 0 ? field(key).defaultReal : buffer_->realAt(at, field(key));
}

std::string FlatTable::text(Key key) const {
    const std::uint64_t at = positionOf(field(key));
    return at == 0 ? std::string() : buffer_->textAt(at, field(key));
}

std::int64_t FlatTable::tagOf(Key key, std::size_t element) const {
    // A union's tag is the field before it.
    const FlatField& tag = *(&field(key) - 1);
    return tag.isVector ? vector(tag).integer(element) : integer(tag);
}

std::string_view FlatTable::memberName(Key key) const {
    const FlatField& found = field(key);
    const FlatEnum::Member* member =
        found.enumeration->find(found.kind == FlatKind::Union ? tagOf(found) : integer(found));
    return member != nullptr ? member->name : std::string_view();
}

FlatTable FlatTable::table(Key key) const {
    const FlatField& found = field(key);
    const FlatEnum::Member* member = found.kind == FlatKind::Union ? found.enumeration->find(tagOf(found)) : nullptr;
    const FlatType* type = member != nullptr ? member->type : found.type;
    const std::uint64_t at = positionOf(found);
    if (at == 0 || type == nullptr) {
        return FlatTable(type);
    }
    return {*buffer_, *type, found.kind == FlatKind::Struct ? at : buffer_->follow(at, found.name)};
}

FlatVector FlatTable::vector(Key key) const {
    const FlatField& found = field(key);
    FlatVector vector(*this, found);
    if (const std::uint64_t at = positionOf(found); at != 0) {
        vector.start_ = found.fixedLength > 0 ? at : buffer_->follow(at, found.name) + 4;
        vector.size_ = found.fixedLength > 0 ? found.fixedLength
                                             : buffer_->bytes_.scalar<std::uint32_t>(vector.start_ - 4, found.name);
        buffer_->bytes_.range().require(vector.start_, vector.size_ * found.elementSize(), found.name);
    }
    return vector;
}

std::uint64_t FlatVector::positionOf(std::size_t i) const {
    if (i >= size_) {
        throw FormatError(owner_.offset(), fmt::format("{} has no entry {}, since it has only {}", field_->name,
                                                       static_cast<std::int64_t>(i), size_));
    }
    return start_ + i * field_->elementSize();
}

FlatTable FlatVector::table(std::size_t i) const {
    const std::uint64_t at = positionOf(i);
    const FlatEnum::Member* member =
        field_->kind == FlatKind::Union ? field_->enumeration->find(owner_.tagOf(*field_, i)) : nullptr;
    const FlatType* type = member != nullptr ? member->type : field_->type;
    if (type == nullptr) {
        return FlatTable(nullptr);
    }
    return {*owner_.buffer_, *type, field_->kind == FlatKind::Struct ? at : owner_.buffer_->follow(at, field_->name)};
}

template <class Item, class Read>
std::vector<Item> FlatVector::all(Read read) const {
    std::vector<Item> items;
    if (size_ > 0) {
        // A number often becomes more than itself: an index a value, a size a Dimension.
        owner_.spend(64 * size_);
        items.reserve(size_);
    }
    for (std::size_t i = 0; i < size_; ++i) {
        items.push_back(static_cast<Item>((this->*read)(i)));
    }
    return items;
}

std::vector<std::int64_t> FlatVector::integers() const {
    return all<std::int64_t>(&FlatVector::integer);
}

std::vector<float> FlatVector::floats() const {
    return all<float>(&FlatVector::real);
}

std::vector<std::string> FlatVector::texts() const {
    return all<std::string>(&FlatVector::text);
}

std::vector<FlatTable> FlatVector::tables() const {
    return all<FlatTable>(&FlatVector::table);
}

ByteRange FlatVector::bytes() const {
    return size_ == 0 ? ByteRange::holding({})
                      : owner_.buffer_->bytes_.range().slice(start_, size_ * field_->elementSize());
}

Tensor FlatVector::tensor() const {
    Tensor tensor;
    tensor.dtype = field_->scalar;
    tensor.shape = {static_cast<std::int64_t>(size_)};
    attachPlainData(tensor, bytes());
    return tensor;
}

}  // namespace netloupe
