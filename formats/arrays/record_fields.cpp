#include "formats/arrays/record_fields.h"

#include <algorithm>

#include "core/model/errors.h"
#include "formats/binary/paged_bytes.h"

namespace netloupe {

namespace {

/// One field of every record, side by side.
class FieldSource : public Source {
public:
    FieldSource(ByteRange records, std::uint64_t recordSize, std::uint64_t start, std::uint64_t width)
        : records_(std::move(records)), recordSize_(recordSize), start_(start), width_(width) {}

    const std::string& name() const override { return records_.source()->name(); }
    std::uint64_t size() const override { return recordSize_ == 0 ? 0 : records_.size() / recordSize_ * width_; }
    SourcePtr openSideFile(std::string_view path) const override { return records_.source()->openSideFile(path); }

    void read(std::uint64_t offset, std::span<std::byte> out) const override {
        PagedBytes bytes(records_);
        for (std::size_t count = 0; !out.empty(); out = out.subspan(count), offset += count) {
            count = std::min(out.size(), width_ - offset % width_);
            bytes.read(offset / width_ * recordSize_ + start_ + offset % width_, out.first(count), "a record");
        }
    }

private:
    ByteRange records_;
    std::uint64_t recordSize_;
    std::uint64_t start_;
    std::uint64_t width_;
};

}  // namespace

Tensor fieldTensor(const RecordField& field, std::uint64_t recordSize, const ArrayLayout& layout,
                   const ByteRange& records) {
    const std::uint64_t width = bytesFor(field.shape, numpyWidth(field.descriptor));
    if (field.start > recordSize || width > recordSize - field.start) {
        throw FormatError("a field of an array lies outside its record");
    }
    const std::uint64_t elementsInField = bytesFor(field.shape, 1);
    ArrayLayout whole = layout;
    for (std::int64_t& stride : whole.strides) {
        stride = static_cast<std::int64_t>(static_cast<std::uint64_t>(stride) * elementsInField);
    }
    const ArrayLayout within = ArrayLayout::of(field.shape, false);
    whole.shape.insert(whole.shape.end(), within.shape.begin(), within.shape.end());
    whole.strides.insert(whole.strides.end(), within.strides.begin(), within.strides.end());
    if (whole.shape.size() > mostAxes) {
        throw FormatError("a field of an array has too many axes");
    }
    Tensor tensor = numpyTensor(field.descriptor, whole,
                                ByteRange(std::make_shared<FieldSource>(records, recordSize, field.start, width)));
    tensor.name = field.name;
    return tensor;
}

}  // namespace netloupe
